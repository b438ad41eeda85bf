"""`standings.changed`: someone's position or points have changed, whatever the cause."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from clubsite.webhooks.notices import Notice, digest_of, table_line
from league.models import Change, League, Season
from league.queries.news import history_seasons
from league.queries.standings import standings_of_each
from league.snapshots.shapes import LineShape, Snapshot
from league.snapshots.wording import figure

_KEYS = ("position", "id", "name", "points", "movement")
# These move tables without naming their seasons.
_OF_ANY_SEASON = (Change.Code.MERGED, Change.Code.BROUGHT_BACK)


def notices(league: League, changes: Sequence[Change]) -> Iterator[Notice]:
    seasons = league.seasons.all()
    if not any(change.code in _OF_ANY_SEASON for change in changes):
        seasons = seasons.filter(pk__in={change.season_id for change in changes})
    tables = standings_of_each(list(seasons.reverse()))
    history = history_seasons(league) if tables else set()
    for season, snapshot in tables:
        drivers, teams, after = snapshot["drivers"], snapshot["teams"], snapshot["as_of_round"]
        yield Notice(
            "standings.changed",
            changes[-1].made_at,
            {"after_round": after, "drivers": _facts(drivers), "teams": _facts(teams)},
            season.get_absolute_url(),
            _("Standings after round %(round)s") % {"round": after} if after else _("Standings"),
            tables={_("Drivers"): _lines(drivers), _("Teams"): _lines(teams)},
            season=season,
            subject=_subject(season),
            digest=_digest(snapshot),
            is_history=season.pk in history,
        )


def present_digests(league: League) -> dict[str, str]:
    """Return the digests of the tables as they stand, which are no news to a new webhook."""
    tables = standings_of_each(list(league.seasons.all()))
    return {_subject(season): _digest(snapshot) for season, snapshot in tables}


def _subject(season: Season) -> str:
    return f"standings:{season.public_id}"


def _digest(snapshot: Snapshot) -> str:
    """Digest the ids, places and points, but no names or order of ties. Empty tables give none."""
    lines = snapshot["drivers"] + snapshot["teams"]
    places = sorted((line["id"], line["position"], float(line["points"])) for line in lines)
    return digest_of(places) if places else ""


def _facts(table: list[LineShape]) -> list[dict[str, object]]:
    return [{key: dict(line)[key] for key in _KEYS} for line in table]


def _lines(table: list[LineShape]) -> list[str]:
    return [table_line(line["position"], line["name"], figure(line["points"])) for line in table]
