"""Moves a pit choice on. Whoever calls these holds the league's lock."""

import datetime as dt
import math

from django.conf import settings
from django.utils import timezone

from league.actors import Actor
from league.models import Change, Heat
from qualifying.models import PitDraft, PitNotice, PitTurn
from qualifying.queries.night import Night
from qualifying.queries.pits import Pits
from qualifying.rules.pits import nearest_exit
from qualifying.rules.places import because
from qualifying.services.nights import log

# The part of a window that is left when its reminder goes out.
_REMINDER_AT = 0.25
_MINUTE = dt.timedelta(minutes=1)


def open_draft(night: Night, draft: PitDraft, actor: Actor) -> None:
    """Store the order as it is now, and begin the first turn."""
    turns = Pits(night).turns
    for turn in turns:
        turn.draft = draft
    PitTurn.objects.bulk_create(turns)
    draft.opened, draft.watched_at = True, timezone.now()
    draft.save()
    log(night, actor, Change.Code.PITS_OPENED)
    advance(night.heat, actor)


def advance(heat: Heat, actor: Actor) -> None:
    """Settle every turn that needs nobody, up to the first that does. It can run any time."""
    pits = Pits(Night(heat))
    if not (pits.draft and pits.draft.opened):
        return
    _add_newcomers(pits, pits.draft)
    for turn in pits.turns:
        if turn.stand and not pits.is_present(turn.competitor) and not pits.night.has_started:
            turn.former_stand, turn.passed = turn.stand, True
            release(pits, turn, actor)
    for turn in pits.turns:
        if turn.passed and not turn.stand and pits.is_present(turn.competitor):
            kept = turn.former_stand if turn.former_stand in pits.free else None
            how = turn.how if kept else PitTurn.How.LATE
            assign(pits, turn, kept or default_stand(pits), how, actor)
    for turn in (turn for turn in pits.turns if not turn.stand and not turn.passed):
        wanted = [stand for stand in pits.preferences(turn.competitor) if stand in pits.free]
        if not pits.is_present(turn.competitor):
            turn.passed = True
            _end(turn)
        elif wanted:
            assign(pits, turn, wanted[0], PitTurn.How.PREFERENCE, actor)
        else:
            _begin(pits, turn, actor)
            return


def default_stand(pits: Pits) -> int:
    return nearest_exit(pits.free, exit_at_first=bool(pits.draft and pits.draft.exit_at_first))


def assign(pits: Pits, turn: PitTurn, stand: int, how: str, actor: Actor) -> None:
    held = {other.berth for other in pits.turns if other.stand == stand}
    turn.stand, turn.how = stand, how
    turn.berth = next(berth for berth in range(len(held) + 1) if berth not in held)
    _end(turn)
    log(pits.night, actor, Change.Code.STAND_TAKEN, name=turn.competitor.name, stand=stand)


def release(pits: Pits, turn: PitTurn, actor: Actor) -> None:
    name = turn.competitor.name
    log(pits.night, actor, Change.Code.STAND_FREED, name=name, stand=turn.stand or 0)
    turn.stand = turn.berth = None
    turn.save()


def renew_windows(pits: Pits, turn: PitTurn, window: dt.timedelta) -> None:
    """Give the turn that is due a whole window from now, and move the later ones behind it."""
    start = timezone.now().replace(second=0, microsecond=0) + _MINUTE
    pits.schedule(pits.turns, start, window)
    PitTurn.objects.bulk_update(pits.turns, ["deadline"])
    _enqueue_notices(pits, turn, window)


def extend_windows(pits: Pits, turn: PitTurn, window: dt.timedelta, lost: dt.timedelta) -> None:
    """Give the turn that is due the time that it lost, and move the later ones behind it."""
    assert turn.deadline is not None
    turn.deadline += _MINUTE * math.ceil(lost / _MINUTE)
    pits.schedule([each for each in pits.turns if each is not turn], turn.deadline, window)
    PitTurn.objects.bulk_update(pits.turns, ["deadline"])
    turn.notices.filter(is_reminder=True).update(due_at=turn.deadline - window * _REMINDER_AT)


def _add_newcomers(pits: Pits, draft: PitDraft) -> None:
    known, over = {turn.competitor for turn in pits.turns}, pits.is_finished
    for chooser in (c for c in pits.cars if c not in known and pits.is_present(c)):
        number = max((turn.number for turn in pits.turns), default=0) + 1
        whose, reasons = {str(chooser.side): chooser}, [because("added_later")]
        pits.turns.append(draft.turns.create(number=number, reasons=reasons, passed=over, **whose))


def _begin(pits: Pits, turn: PitTurn, actor: Actor) -> None:
    if turn.is_due:
        return
    if other := pits.due:
        _end(other)
    turn.is_due = True
    turn.save()
    log(pits.night, actor, Change.Code.PIT_TURN, name=turn.competitor.name)
    if window := turn.draft.window:
        # After an undo, or for a newcomer, the timetable may have too little time left in it.
        if turn.deadline is None or turn.deadline < timezone.now() + window / 2:
            renew_windows(pits, turn, window)
        else:
            _enqueue_notices(pits, turn, window)
        PitDraft.objects.filter(pk=turn.draft_id).update(watched_at=timezone.now())


def _end(turn: PitTurn) -> None:
    turn.is_due = False
    turn.save()
    turn.notices.all().delete()


def _enqueue_notices(pits: Pits, turn: PitTurn, window: dt.timedelta) -> None:
    turn.notices.all().delete()
    if not (settings.EMAIL_HOST and turn.deadline):
        return
    moments = {False: timezone.now(), True: turn.deadline - window * _REMINDER_AT}
    PitNotice.objects.bulk_create(
        PitNotice(turn=turn, player=player, is_reminder=is_reminder, due_at=moment)
        for player in pits.players(turn.competitor)
        for is_reminder, moment in moments.items()
        if player.email
    )
