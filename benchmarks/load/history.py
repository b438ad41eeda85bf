"""Fills a site with the demo, and with copies of one invented league that has a long history."""

import tempfile

from django.db import connection

from benchmarks.season import SCORING, read, results_file
from clubsite.api.tokens import issue_token
from clubsite.archives.loading import load_league, vetted
from clubsite.archives.reading import Archive
from clubsite.archives.writing import write_league
from league.actors import Actor, ActorKind
from league.models import Change, ResultRow
from league.scoring import read_scoring
from league.services.importing import import_season
from league.services.leagues import create_league, update_league
from league.services.seasons import close_season, create_season
from league.services.standings import store_standings
from pitboard import demo

ROUNDS, DRIVERS = 12, 12
ACTOR = Actor(ActorKind.COMMAND, "benchmark")


def fill(leagues: int, seasons: int) -> tuple[str, str, str]:
    """Returns a league, its open season, and a token that may write to it."""
    demo.load_once()
    league = create_league(name="Club", actor=ACTOR)
    sheets, scoring = read(results_file(ROUNDS, DRIVERS)), read_scoring(SCORING)
    for number in range(1, seasons + 1):
        season = create_season(league=league, name=str(2000 + number), actor=ACTOR)
        import_season(season=season, sheets=sheets, scoring=scoring, actor=ACTOR)
        if number < seasons:
            close_season(season=season, actor=ACTOR)
    store_standings(season=season)
    with tempfile.TemporaryFile() as file:
        write_league(file, league)
        with vetted(Archive(file)) as archive:
            for _copy in range(leagues - 1):
                load_league(archive=archive, as_copy=True, actor=ACTOR)
    update_league(league=league, connects=True, actor=ACTOR)
    token = issue_token(league=league, name="Publisher", access="write", actor=ACTOR)
    Change.objects.update(due_at=None)
    with connection.cursor() as cursor:
        # As PostgreSQL would have done by itself, over the years.
        cursor.execute("ANALYZE")
    print(f"{leagues} leagues of {seasons} seasons: {ResultRow.objects.count():,} result rows")
    return league.slug, season.slug, token
