"""A small league to write tests against, and short ways to say what happened in it."""

from contextlib import contextmanager

import pytest

from league.models import Season, User
from league.queries.register import Register
from league.queries.results import find_heat
from league.queries.standings import standings
from league.scoring import Refusal, Row, read_scoring
from league.scoring.rows import Kind, Status
from league.services import entries, importing, leagues, results, rounds, rulings, seasons
from league.sheets.books import open_book
from league.sheets.lists import read_signups
from league.sheets.reading import read_season
from league.snapshots.wording import explain

TOP_SIX = [10, 6, 4, 3, 2, 1]
TEAMS = {"Ana": "Comet", "Bo": "Comet", "Cleo": "Heron", "Dev": "Heron"}
_MARKS = {"out": Status.RETIRED, "dsq": Status.DISQUALIFIED, "dns": Status.DID_NOT_START}


def race(number, order, **common):
    """Rows from "Ana Bo@Heron Cleo:out Dev:dsq", in finishing order."""
    rows = []
    for position, word in enumerate(order.split(), start=1):
        name, _, mark = word.partition(":")
        driver, _, team = name.partition("@")
        status = _MARKS.get(mark, Status.FINISHED)
        place = position if status in (Status.FINISHED, Status.RETIRED) else None
        rows.append(Row(number, driver, place, team or TEAMS.get(driver, ""), status, **common))
    return rows


def rules(**keys):
    return read_scoring({"points": TOP_SIX} | keys)


def sheets(content, name="results.csv", **answers):
    content = content.encode() if isinstance(content, str) else content
    return read_season(open_book(name, content, answers), answers)


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, str(caught.value)
    assert saying in str(caught.value)


class Club:
    """Ana and Bo drive for Comet, Cleo and Dev for Heron, over five rounds."""

    def __init__(self, name="Harbour Club", commissioner="kim", *, empty=False):
        self.actor = User.objects.create(username=commissioner).actor
        self.league = leagues.create_league(name=name, actor=self.actor)
        self._season = seasons.create_season(league=self.league, name="2026", actor=self.actor).pk
        if not empty:
            signups = read_signups("Pat, Comet, Ana, Bo\nSam, Heron, Cleo, Dev")
            entries.sign_up(season=self.season, signups=signups, actor=self.actor)
            self.score_by()
            for circuit in ("Harbour", "Quarry", "Mill", "Flats", "Castle"):
                rounds.add_round(season=self.season, name=circuit, laps=3, actor=self.actor)

    @property
    def season(self):
        return Season.objects.get(pk=self._season)

    @property
    def page(self):
        return self.season.get_absolute_url()

    @property
    def api(self):
        return f"/api/v1/leagues/{self.league.slug}/seasons/{self.season.slug}/"

    def round(self, number):
        return self.season.rounds.get(number=number)

    def named(self, name):
        register = Register(self.league)
        return register.drivers.find(name) or register.teams[name]

    def score_by(self, **keys):
        seasons.set_scoring(season=self.season, scoring=rules(**keys), actor=self.actor)

    def open(self, number, kind=Kind.RACE, table="", editor=""):
        heat = find_heat(self.round(number), kind, table)
        return results.Opened(self.round(number), heat.edition if heat else 0, kind, table, editor)

    def publish(self, number, order, opened=None, **options):
        opened = opened or self.open(number)
        return results.publish_result(
            opened=opened, rows=race(number, order), actor=self.actor, **options
        )

    def draft(self, number, order, opened=None):
        return results.save_draft(
            opened=opened or self.open(number), rows=race(number, order), actor=self.actor
        )

    def rule(self, effect, name, number=None, reason="By the stewards", **options):
        return rulings.issue_ruling(
            season=self.season,
            effect=effect,
            against=self.named(name),
            round_=self.round(number) if number else None,
            reason=reason,
            actor=self.actor,
            **options,
        )

    def load(self, content, answers=None, **options):
        answers = answers or {}
        read = sheets(content, **answers)
        return importing.import_season(
            season=self.season, sheets=read, answers=answers, actor=self.actor, **options
        )

    def lines(self, table="drivers", after=None):
        return {line["name"]: line for line in standings(self.season, after=after)[table]}

    def points(self, table="drivers"):
        return {name: line["points"] for name, line in self.lines(table).items()}

    def why(self, name, table="drivers"):
        return [explain(reason) for reason in self.lines(table)[name]["reasons"]]
