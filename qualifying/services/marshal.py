"""Laps from a marshal's page, which sends every tap of a lap each time that it sends any."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils.crypto import salted_hmac

from engine.dice import D20
from league.actors import Actor
from league.models import Change, Driver, Round
from league.names import checked_name, tidy
from league.words import Refusal
from league.words import gettext_noop as _
from qualifying.models import Lap
from qualifying.queries.night import Night
from qualifying.rules.taps import Tally, Tap, tally
from qualifying.services.laps import check_figures, delete_lap, new_lap
from qualifying.services.nights import log, open_night, runner_for


@transaction.atomic
def take_taps(
    *, round_: Round, driver: Driver, key: str, taps: Sequence[Tap], actor: Actor, marshal: str = ""
) -> None:
    """`key` is the page's name for the lap. A list that is old, or repeated, changes nothing."""
    night = open_night(round_)
    runner, taps = runner_for(night, driver), list(taps)
    lap = next((e.lap for e in night.laps if e.runner is runner and e.lap.tap_key == key), None)
    if lap and lap.taps[: len(taps)] == taps:
        return
    _check_open(night, lap, taps)
    counted = tally(taps, partial(_roll, f"{round_.public_id}:{runner.key}:{key}"))
    if not counted.begun:
        if lap:
            delete_lap(night, lap, actor)
        return
    was = lap and (lap.finished, lap.engine_rolls, lap.debris_rolls)
    lap = lap or new_lap(night, runner)
    lap.tap_key, lap.taps, lap.marshal = key, taps, tidy(marshal) and checked_name(marshal)
    _write(lap, counted)
    # Single taps would drown the log.
    if was != (lap.finished, lap.engine_rolls, lap.debris_rolls):
        code = Change.Code.LAP_RECORDED if lap.finished else Change.Code.LAP_BEGUN
        log(night, actor, code, name=driver.name)


def _check_open(night: Night, lap: Lap | None, taps: list[Tap]) -> None:
    if night.has_started:
        raise Refusal("race_started", _("the race has started."))
    if lap is None:
        if night.session.grid_set_at:
            template = _("the grid is set. The commissioner can reopen qualifying.")
            raise Refusal("grid_set", template)
        return
    if lap.sealed:
        raise Refusal("lap_sealed", _("the commissioner has taken this lap over at the desk."))
    if taps[: len(lap.taps)] != lap.taps:
        raise Refusal("lap_taken_over", _("another phone has gone on with this lap."))
    # Q5: once the evening has moved on, a finished lap can only get the dice that it owes.
    moved_on = night.session.grid_set_at or night.laps[-1].lap != lap
    if lap.finished and moved_on and any(not t[0].endswith("_die") for t in taps[len(lap.taps) :]):
        raise Refusal("lap_over", _("this lap is over. Only the commissioner can change it now."))


def _write(lap: Lap, counted: Tally) -> None:
    check_figures(counted, finished=counted.finished)
    lap.finished, lap.failure, lap.time = counted.finished, counted.failure or "", counted.time
    lap.rolls, lap.overshot = counted.rolls or None, counted.overshot
    lap.top_rolls, lap.debris_crossed = counted.top_rolls, counted.debris_crossed
    lap.engine_rolls, lap.debris_rolls = counted.engine_rolls, counted.debris_rolls
    lap.save()


def _roll(lap: str, kind: str, number: int) -> int:
    """Made from the site's key, so that neither a resend nor an undo gives a second chance."""
    digest = salted_hmac("marshal's d20", f"{lap}:{kind}:{number}", algorithm="sha256").digest()
    return D20[int.from_bytes(digest) % len(D20)]
