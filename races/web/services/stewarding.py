"""What a commissioner may do to a race. Each is in the league's log."""

import datetime as dt
from dataclasses import asdict, replace

from django.utils import timezone, translation

from league import limits
from league.actors import Actor
from league.models import Change, Player, Round
from league.services.changes import check_same_league, checked_reason
from league.services.links import issue_private_link
from league.services.naming import listed
from league.words import Refusal
from league.words import gettext_noop as _
from qualifying.services import grid
from races.web.models import Decision, Seat, Stage, WebRace
from races.web.names import driver_name
from races.web.queries import open_decisions
from races.web.services.asking import ask_whoever_is_due, start_clock
from races.web.services.ending import end
from races.web.services.locking import changing, enqueue_stage_change, log, seat_in
from races.web.services.opening import Timing, check_timing
from races.web.services.seats import change_hands
from races.web.services.timekeeping import give_back
from races.web.track import RaceTrack

Code = Change.Code


def start_now(*, web: WebRace, actor: Actor) -> None:
    """Start the race now, with a bot building every car that is not built yet."""
    with changing(web) as web:
        if web.race.stage == Stage.BUILDING:
            # In a pause, or resuming would give the time since then back.
            web.starts_at = web.paused_at or timezone.now()
            _restart_clocks(web, were_told=True)
            log(web, actor, Code.WEB_STARTED)


def retime(*, web: WebRace, timing: Timing, actor: Actor) -> None:
    """Change the race's timing, and give whoever is to play a whole turn under it."""
    with changing(web) as web:
        keeps_start = web.race.stage != Stage.BUILDING or timing.starts_at == web.starts_at
        check_timing(replace(timing, starts_at=None) if keeps_start else timing)
        was_slow = web.pace == WebRace.Pace.SLOW
        for name, value in asdict(timing).items():
            if name != "starts_at" or not keeps_start:
                setattr(web, name, value)
        # A round's follows its season. Once a lap has begun, the others are timed as it was.
        if not (web.race.round_id or web.runs.exclude(setup={}).exists()):
            web.has_stopwatch = timing.pace == WebRace.Pace.LIVE
        _restart_clocks(web, were_told=was_slow)
        log(web, actor, Code.WEB_RETIMED)


def pause(*, web: WebRace, actor: Actor) -> None:
    with changing(web) as web:
        if not web.paused_at:
            web.paused_at = timezone.now()
            log(web, actor, Code.WEB_PAUSED)


def resume(*, web: WebRace, actor: Actor) -> None:
    """Resume a paused race, or after the flag, retry a result that the round refused."""
    with changing(web, over_too=True) as web:
        if web.paused_at:
            give_back(web, since=web.paused_at)
            log(web, actor, Code.WEB_RESUMED)
        if web.race.stage != Stage.CALLED_OFF:
            web.paused_at, web.race.error = None, ""
            web.race.save(update_fields=["error"])
            enqueue_stage_change(web)


def extend(*, web: WebRace, turn: int, seconds: int, actor: Actor) -> None:
    """Add time to a turn, and to any others that are open beside it."""
    if not 1 <= seconds <= limits.LONGEST_TURN:
        raise Refusal("extension", _("a turn can be extended by up to 7 days at a time."))
    with changing(web) as web:
        timed = [each for each in open_decisions(web) if each.deadline]
        if turn not in [each.turn for each in timed]:
            raise Refusal("turn_over", _("that turn has been played, or has no time limit."))
        more, now = dt.timedelta(seconds=seconds), web.paused_at or timezone.now()
        for decision in timed:
            assert decision.deadline is not None
            decision.deadline = web.clock.after(max(decision.deadline, now), more)
            if decision.reminder_at:
                decision.reminder_at = web.clock.after(decision.reminder_at, more)
            decision.save()
        if web.race.stage == Stage.BUILDING and web.starts_at:
            web.starts_at = timed[0].deadline
        log(web, actor, Code.WEB_EXTENDED, names=listed([str(each.seat) for each in timed]))


def replace_player(*, web: WebRace, seat: Seat, player: Player | None, actor: Actor) -> None:
    """Give a car to another player, or with none, to a bot from which nobody can take it back."""
    with changing(web) as web:
        check_same_league(web.race.league, player)
        if player and player.archived:
            template = _("%(name)s is archived, and cannot drive.")
            raise Refusal("archived", template, name=player.name)
        seat = seat_in(web, seat)
        name = _name_for_log(web, seat)
        if player:
            log(web, actor, Code.WEB_HANDED_OVER, old=name, name=player.name)
            issue_private_link(holder=player, actor=actor)
        else:
            log(web, actor, Code.WEB_HANDED_TO_BOT, name=name)
        if web.race.round_id:
            seat.is_replaced = True
        elif seat.car is not None and (player or seat.has_a_person):
            # In a friendly the car bears its last player's name, even after a bot takes over.
            seat.is_replaced = True
            web.race.setup["cars"][seat.car]["name"] = player.name if player else name
            web.race.save(update_fields=["setup"])
        seat.player, seat.is_guest, seat.bot = player, False, "" if player else web.race.bot
        change_hands(web, seat)


def disqualify(*, web: WebRace, seat: Seat, reason: str, actor: Actor) -> None:
    """F3: disqualify a car that is racing. Once the race is over, it takes a ruling."""
    with changing(web) as web:
        seat = seat_in(web, seat)
        if seat.car is None:
            template = _("%(name)s is not racing. Before the start, mark them absent instead.")
            raise Refusal("not_racing", template, name=str(seat))
        seat.disqualified_because, seat.gears = checked_reason(reason), []
        seat.save()
        track = RaceTrack(web)
        track.disqualify(seat.car)
        ask_whoever_is_due(web, track)
        name = _name_for_log(web, seat)
        log(web, actor, Code.WEB_DISQUALIFIED, name=name, reason=seat.disqualified_because)


def call_off(*, web: WebRace, reason: str, actor: Actor) -> None:
    """Call the race off. A round keeps its laps and its grid, and can be raced again in any way."""
    with changing(web) as web:
        reason, round_ = checked_reason(reason), web.race.round
        end(web, Stage.CALLED_OFF)
        if round_ and round_.status != Round.Status.CANCELLED and not round_.season.is_closed:
            grid.take_back_start(heat=web.race.desk_heat, actor=actor)
        web.race.error = reason
        web.race.save(update_fields=["error"])
        log(web, actor, Code.WEB_CALLED_OFF, reason=reason)


def _name_for_log(web: WebRace, seat: Seat) -> str:
    with translation.override(web.race.league.language):
        return driver_name(web.race, seat)


def _restart_clocks(web: WebRace, *, were_told: bool) -> None:
    """Restart the players' clocks. With `were_told`, nobody gets a deadline's notice twice."""
    for decision in open_decisions(web):
        if decision.by == Decision.By.PLAYER:
            knows = were_told and decision.notice_at is None and decision.deadline is not None
            start_clock(web, decision)
            if knows:
                decision.notice_at = None
            decision.save()
    enqueue_stage_change(web)
