"""The calendar. Results and rulings hang from a round, so they stay with it wherever it goes."""

import datetime as dt
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, ProtectedError, QuerySet
from django.utils.module_loading import import_string

from league import limits
from league.actors import Actor
from league.models import Change, Circuit, ResultVersion, Round, Season
from league.names import checked_name, tidy
from league.scoring.document import write_scoring
from league.scoring.points import Points
from league.scoring.renumbering import Renumbering
from league.scoring.rules import Rules
from league.services.changes import (
    check_same_league,
    checked_reason,
    lock_round,
    lock_season,
    record,
)
from league.words import Refusal
from league.words import gettext_noop as _

# Rounds wait up here while they are renumbered, since no two may share a number even for a moment.
_OUT_OF_THE_WAY = 10 * limits.ROUNDS


@transaction.atomic
def add_round(
    *,
    season: Season,
    actor: Actor,
    number: int | None = None,
    name: str = "",
    circuit: Circuit | None = None,
    date: dt.date | None = None,
    laps: int | None = None,
) -> Round:
    """Add a round at the end, or as `number`. If that is taken, the rounds from there move on."""
    lock_season(season)
    number = number or last_number(season) + 1
    inserted = season.rounds.filter(number=number).exists()
    _check_number(last_number(season) + 1 if inserted else number)
    if inserted:
        _renumber(season, Renumbering(None, number))
    round_ = Round(season=season, number=number, name=name, circuit=circuit, date=date, laps=laps)
    _save(round_, actor, Change.Code.ROUND_ADDED)
    return round_


@transaction.atomic
def update_round(*, round_: Round, actor: Actor, **changes: object) -> None:
    """Change its name, circuit, date, laps or note, or whether bots race it."""
    lock_round(round_)
    switches = changes.get("simulated", round_.simulated) != round_.simulated
    if switches and round_.heats.filter(versions__state__in=ResultVersion.LIVE).exists():
        template = _(
            "round %(round)s has a result. Discard or withdraw it before changing who races."
        )
        raise Refusal("has_result", template, round=round_.number)
    for field, value in changes.items():
        setattr(round_, field, value)
    _save(round_, actor, Change.Code.ROUND_CHANGED)


@transaction.atomic
def move_round(*, round_: Round, number: int, actor: Actor) -> None:
    lock_round(round_)
    old, last = round_.number, last_number(round_.season)
    if not 1 <= number <= last:
        raise Refusal("no_such_round", _("choose a number from 1 to %(last)s."), last=last)
    if number != old:
        _renumber(round_.season, Renumbering(old, number))
        round_.number = number
        _save(round_, actor, Change.Code.ROUND_MOVED, old=old)


@transaction.atomic
def postpone_round(
    *, round_: Round, date: dt.date | None, note: str, actor: Actor, number: int | None = None
) -> None:
    """With no date it waits for one. With a number it also takes that place in the calendar."""
    move_round(round_=round_, number=number or round_.number, actor=actor)
    round_.status, round_.date, round_.note = Round.Status.POSTPONED, date, note
    _save(round_, actor, Change.Code.ROUND_POSTPONED)


@transaction.atomic
def cancel_round(*, round_: Round, note: str, actor: Actor) -> None:
    """It keeps its number, and any result stops counting until it is reinstated."""
    lock_round(round_)
    round_.status, round_.note = Round.Status.CANCELLED, checked_reason(note)
    _save(round_, actor, Change.Code.ROUND_CANCELLED)


@transaction.atomic
def reinstate_round(*, round_: Round, actor: Actor) -> None:
    lock_round(round_)
    round_.status, round_.note = Round.Status.SCHEDULED, ""
    _save(round_, actor, Change.Code.ROUND_REINSTATED)


@transaction.atomic
def shorten_round(
    *, round_: Round, laps: int | None, multiplier: Points, note: str, actor: Actor
) -> None:
    """Record the laps that were run, and what share of the points they are worth."""
    lock_round(round_)
    if laps and round_.laps and laps >= round_.laps:
        template = _("this round has %(laps)s laps. A shortened race has fewer.")
        raise Refusal("not_shorter", template, laps=round_.laps)

    def scaled(rules: Rules) -> Rules:
        factors = {**rules.multipliers, round_.number: multiplier}
        return replace(rules, multipliers={n: f for n, f in factors.items() if f != 1})

    season, scoring = round_.season, round_.season.scoring
    if multiplier != scoring.drivers.multipliers.get(round_.number, 1):
        teams = scaled(scoring.teams) if scoring.teams else None
        season.rules = write_scoring(replace(scoring, drivers=scaled(scoring.drivers), teams=teams))
        season.save(update_fields=["rules"])
    round_.shortened_to, round_.note = laps, note
    _save(round_, actor, Change.Code.ROUND_SHORTENED)


@transaction.atomic
def delete_round(*, round_: Round, actor: Actor) -> None:
    lock_round(round_)
    season, number = round_.season, round_.number
    if round_.heats.filter(versions__state=ResultVersion.State.DRAFT).exists():
        template = _("round %(round)s has a draft result. Publish or discard it first.")
        raise Refusal("draft_left", template, round=number)
    check_deletable(season.rounds.filter(pk=round_.pk))
    try:
        round_.delete()
    except ProtectedError:
        template = _(
            "round %(round)s has a result, a lap or a ruling, so it cannot be deleted. Cancel it "
            "instead."
        )
        raise Refusal("has_results", template, round=number) from None
    _renumber(season, Renumbering(number, None))
    record(season, actor, Change.Code.ROUND_DELETED, touches=[season], round=number)


def check_deletable(rounds: QuerySet[Round]) -> None:
    """Asks the apps that hang things from a round, which would go with it."""
    for path in settings.ROUND_DELETION_CHECKS:
        import_string(path)(rounds)


def last_number(season: Season) -> int:
    return season.rounds.aggregate(last=Max("number"))["last"] or 0


def _check_number(number: int) -> None:
    if not 1 <= number <= limits.ROUNDS:
        template = _("a season may have at most %(limit)s rounds.")
        raise Refusal("too_many_rounds", template, limit=limits.ROUNDS)


def _save(round_: Round, actor: Actor, code: Change.Code, **arguments: int) -> None:
    season = round_.season
    check_same_league(season.league, round_.circuit)
    round_.name = tidy(round_.name) and checked_name(round_.name)
    round_.note = checked_reason(round_.note, required=False)
    if max(round_.laps or 0, round_.shortened_to or 0) > limits.LAPS:
        raise Refusal(
            "too_many_laps", _("a race may have at most %(limit)s laps."), limit=limits.LAPS
        )
    round_.save()
    record(
        season, actor, code, touches=[season], round=round_.number, id=round_.public_id, **arguments
    )


def _renumber(season: Season, renumbering: Renumbering) -> None:
    rounds = list(season.rounds.all())
    season.rounds.update(number=F("number") + _OUT_OF_THE_WAY)
    for round_ in rounds:
        round_.number = renumbering.number(round_.number) or round_.number
    Round.objects.bulk_update(rounds, ["number"])
    if season.rules:
        season.rules = write_scoring(renumbering.scoring(season.scoring))
        season.save(update_fields=["rules"])
    for entry in season.entries.all():
        span = renumbering.span(entry.first_round, entry.last_round)
        if span is None:
            entry.delete()
        elif span != (entry.first_round, entry.last_round):
            entry.first_round, entry.last_round = span
            entry.save(update_fields=["first_round", "last_round"])
