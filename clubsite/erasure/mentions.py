"""Where people wrote the name in their own words, which an erasure leaves alone."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubsite.erasure.plan import Erasure
from league.models import League, ResultVersion, Round, Ruling
from qualifying.models import Lap, Override
from races.models import RaceCar
from races.web.models import Seat, WebRace

_RUNNER = "runner__session__heat__round"
_OF_RACE = ("race__round__season__name", "race__round__number")


class Mention(NamedTuple):
    kind: str
    season: str
    round: int | None


def mentions(erasure: Erasure) -> list[Mention]:
    league, email = erasure.league, erasure.email.casefold()

    def names_them(text: str) -> bool:
        return erasure.subject(text) != text or bool(email and email in text.casefold())

    found = [Mention(_("The league's description"), "", None)] * names_them(league.description)
    for kind, rows in _writings(league):
        found += [
            Mention(kind, season, number)
            for season, number, *texts in rows.iterator()
            if any(map(names_them, texts))
        ]
    races = WebRace.objects.filter(race__league=league)
    found += [
        Mention(_("A word for the dice, which cannot be changed"), season or "", number)
        for season, number, words in races.values_list(*_OF_RACE, "words")
        if any(erasure.as_player(word) != word or names_them(word) for word in words)
    ]
    found += [
        Mention(_("The change log"), season or "", None)
        for season, arguments in league.changes.filter(arguments__has_key="reason").values_list(
            "season__name", "arguments"
        )
        if names_them(arguments["reason"])
    ]
    return list(dict.fromkeys(found))


def _writings(league: League) -> list[tuple[str, QuerySet[Any, Any]]]:
    """Each row is a season's name, a round's number, and texts."""

    def of(model: Any, to_round: str, *fields: str) -> QuerySet[Any, Any]:
        rows = model.objects.filter(**{f"{to_round}season__league": league})
        texts: QuerySet[Any, Any] = rows.values_list(
            f"{to_round}season__name", f"{to_round}number", *fields
        )
        return texts

    rulings = Ruling.objects.filter(season__league=league)
    seats = Seat.objects.filter(web__race__league=league).exclude(disqualified_because="")
    return [
        (_("A race report"), of(Round, "", "report")),
        (_("A round's name or note"), of(Round, "", "name", "note")),
        (
            _("A note on a result"),
            of(ResultVersion, "heat__round__", "note", "reason", "withdrawal_reason"),
        ),
        (
            _("The reason for a ruling"),
            rulings.values_list("season__name", "round__number", "reason", "withdrawal_reason"),
        ),
        (_("A reason given at the race desk"), of(Lap, f"{_RUNNER}__", "reason")),
        (_("A reason given at the race desk"), of(Override, f"{_RUNNER}__", "reason")),
        (_("A reason given at the race desk"), of(RaceCar, f"{_RUNNER}__", "allowed_because")),
        (
            _("The reason for a disqualification on the web"),
            seats.values_list(*(f"web__{each}" for each in _OF_RACE), "disqualified_because"),
        ),
    ]
