"""Opens and withdraws decisions, and says who is to make each, and by when."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from races.web.clock import REMINDER
from races.web.models import Decision, Seat, Stage, WebRace
from races.web.queries import open_decisions
from races.web.services.locking import enqueue_stage_change
from races.web.track import LapTrack, Track

By, Kind = Decision.By, Decision.Kind
# Whoever takes a gear at the last moment still has this long to move.
GRACE = dt.timedelta(seconds=20)
# Someone who has just played is at their screen, and needs no email unless they leave it.
STILL_THERE = dt.timedelta(minutes=2)


class Question(NamedTuple):
    seat: Seat
    kind: str
    spell: str


def ask_only(web: WebRace, questions: Collection[Question]) -> None:
    """Leave these open and no others. One that is open already keeps its number and its clock."""
    wanted = {question.seat.pk: question for question in questions}
    for decision in open_decisions(web):
        question = wanted.get(decision.seat_id)
        if question and (question.kind, question.spell) == (decision.kind, decision.spell):
            del wanted[decision.seat_id]
            if decision.seat.is_with_a_bot != (decision.by == By.BOT):
                ask_again(web, decision)
        else:
            close(decision, By.NOBODY)
    for question in wanted.values():
        _ask(web, question, web.decisions.select_related("seat").order_by("-turn").first())


def ask_whoever_is_due(web: WebRace, track: Track) -> None:
    question = _due_on(web, track)
    ask_only(web, [question] if question else ())


def ask_next(web: WebRace, track: Track, made: Decision) -> None:
    """Open the next decision after the only open one was made, in fewer queries than `ask_only`."""
    if question := _due_on(web, track, made.seat):
        _ask(web, question, made)


def ask_again(web: WebRace, decision: Decision) -> None:
    """Reassign a decision and restart its clock, after the car or its orders changed hands."""
    _address(web, decision, None)
    decision.save()


def close(decision: Decision, by: str, option: str = "") -> None:
    decision.by, decision.option, decision.made_at = by, option, timezone.now()
    decision.save(update_fields=("by", "option", "made_at"))


def start_clock(web: WebRace, decision: Decision, *, wait: dt.timedelta = dt.timedelta()) -> None:
    """Set a decision's deadline, notice and reminder. `wait` holds the notice back."""
    # A pause is made up for when it ends.
    clock, limit, now = web.clock, web.turn_limit, web.paused_at or timezone.now()
    is_slow = web.pace == WebRace.Pace.SLOW
    if web.race.stage == Stage.BUILDING and (web.starts_at or not is_slow):
        decision.deadline = web.starts_at
    else:
        decision.deadline = clock.after(now, limit) if limit else None
    decision.notice_at = clock.after(now, wait) if is_slow else None
    decision.reminder_at = None
    if is_slow and decision.deadline:
        decision.reminder_at = clock.after(now, clock.between(now, decision.deadline) * REMINDER)
    web.watched_at = now


def _due_on(web: WebRace, track: Track, last: Seat | None = None) -> Question | None:
    """Return the question that is due, or enqueue a change of stage if the lap or race is over."""
    if not (due := track.game.due):
        enqueue_stage_change(web)
        return None
    if isinstance(track, LapTrack):
        seat = last or track.run.seat
    else:
        seat = last if last and last.car == due.car.number else web.seats.get(car=due.car.number)
    return Question(seat, due.kind, track.spell)


def _ask(web: WebRace, question: Question, last: Decision | None) -> None:
    web.turns += 1
    decision = Decision(web=web, turn=web.turns, **question._asdict())
    goes_on = last is not None and (last.seat, last.spell) == (decision.seat, decision.spell)
    decision.opens_spell = not goes_on or decision.kind in (Kind.CAR, Kind.TYRES)
    _address(web, decision, last)
    decision.save()


def _address(web: WebRace, decision: Decision, last: Decision | None) -> None:
    seat = decision.seat
    earlier = None if decision.opens_spell else last
    decision.deadline = decision.notice_at = decision.reminder_at = None
    decision.by = By.BOT if seat.is_with_a_bot else By.PLAYER
    if seat.is_with_a_bot:
        return
    has_orders = seat.gears if decision.opens_spell else earlier and earlier.by == By.ORDERS
    if has_orders and web.race.stage == Stage.RACING:
        decision.by = By.ORDERS
        if earlier and earlier.deadline:
            # They were left in mid-turn, and may yet hand that turn back.
            _carry_on(web, decision, earlier)
    elif earlier and earlier.by == By.CLOCK:
        # The bot plays the whole turn, or the rest of the lap.
        decision.by = By.CLOCK
    elif earlier and earlier.by == By.PLAYER:
        _carry_on(web, decision, earlier)
    else:
        is_there = last and last.by == By.PLAYER and last.seat.player_id == seat.player_id
        start_clock(web, decision, wait=STILL_THERE if is_there else dt.timedelta())


def _carry_on(web: WebRace, decision: Decision, earlier: Decision) -> None:
    """Carry a turn's deadline and reminder over. In a lap, each roll has the time of a turn."""
    start_clock(web, decision)
    decision.notice_at = None
    if web.race.stage == Stage.RACING and decision.deadline and earlier.deadline:
        least = min(decision.deadline, timezone.now() + GRACE)
        decision.deadline, decision.reminder_at = max(earlier.deadline, least), earlier.reminder_at
    elif not earlier.reminder_at:
        decision.reminder_at = None
