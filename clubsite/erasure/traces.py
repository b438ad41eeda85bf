"""Names that were written down as text when something happened."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from clubsite.erasure.plan import Erasure
from clubsite.erasure.renaming import Renaming, rewritten
from league.actors import ActorKind
from league.models import Change, ResultVersion, Ruling
from qualifying.models import GridSlot, Lap, Override, PitTurn, Runner
from races.models import Race

_HEAT = "heat__round__season__league"
_RUNNER = f"runner__session__{_HEAT}"
_ABOUT_PLAYERS = (Change.Code.LINK_ISSUED, Change.Code.LINK_REVOKED)


def rewrite(rows: QuerySet[Any], field: str, change: Callable[[Any], Any]) -> None:
    """Write only that column, and only where it changes."""
    longest = rows.model._meta.get_field(field).max_length
    changed = [
        rows.model(pk=key, **{field: new[:longest] if longest else new})
        for key, old in rows.values_list("pk", field).iterator()
        if (new := change(old)) != old
    ]
    rows.model._default_manager.bulk_update(changed, [field], batch_size=200)


def under(**renamings: Callable[[str], str]) -> Callable[[Any], Any]:
    """Changes the text under those keys of a document, at any depth."""

    def change(key: str, text: str) -> str:
        return renamings[key](text) if key in renamings else text

    return lambda document: rewritten(document, change)


def rewrite_log(erasure: Erasure) -> None:
    log, subject = erasure.league.changes.all(), erasure.subject
    # These can only mean the player, even if a driver or a commissioner keeps the same name.
    theirs = Renaming(erasure.old_names).whole
    rewrite(log.filter(actor_kind=ActorKind.LINK), "actor_name", theirs)
    rewrite(log.filter(code__in=_ABOUT_PLAYERS), "arguments", under(name=theirs))
    rewrite(log.exclude(actor_kind=ActorKind.LINK), "actor_name", erasure.signature)
    others = log.exclude(code__in=_ABOUT_PLAYERS)
    rewrite(others, "arguments", under(name=subject, names=subject, old=subject, race=subject))


def rewrite_signatures(erasure: Erasure) -> None:
    for model, path, fields in (
        (ResultVersion, _HEAT, ("author", "withdrawn_by")),
        (Ruling, "season__league", ("author", "withdrawn_by")),
        (Lap, _RUNNER, ("marshal", "ruled_by")),
        (Override, _RUNNER, ("author",)),
    ):
        for field in fields:
            rewrite(model.objects.filter(**{path: erasure.league}), field, erasure.signature)


def rewrite_reasons(erasure: Erasure) -> None:
    """Why each driver had their place in an order."""
    change = under(author=erasure.signature, driver=erasure.subject)
    for model, path, field in (
        (Runner, f"session__{_HEAT}", "slot_reasons"),
        (GridSlot, _RUNNER, "reasons"),
        (PitTurn, f"draft__{_HEAT}", "reasons"),
    ):
        rewrite(model.objects.filter(**{path: erasure.league}), field, change)


def rewrite_races(erasure: Erasure) -> None:
    """Events name cars by number, so a record still verifies."""
    races = erasure.league.races.all()
    rename_cars(races, erasure.subject)
    rewrite(races, "crews", under(team=erasure.subject.whole))


def rename_cars(races: QuerySet[Race], renaming: Renaming) -> None:
    cars = under(name=renaming.whole)
    rewrite(races.exclude(setup={}), "setup", lambda setup: setup | {"cars": cars(setup["cars"])})
    rewrite(races, "classification", cars)
    rewrite(races, "error", renaming)
