"""Makes the decisions that fall to a bot, to standing orders, or to the clock."""

from contextlib import suppress
from functools import lru_cache

from engine import Car
from engine.bots.driving import BOTS
from engine.bots.orders import Aim, ordered
from engine.weather import Weather
from league.processes import computer
from races import computing
from races.models import Race
from races.web.models import Decision, WebRace
from races.web.options import name_of
from races.web.services.asking import start_clock
from races.web.services.deciding import Answer, make
from races.web.services.locking import locked
from races.web.track import current_run, track_of

By, Kind = Decision.By, Decision.Kind
# Whatever the race's own bots are, so that being away is never better than playing.
STAND_IN = Race.Bot.CLUB


class _Overtaken(Exception):
    """The race has changed while the stand-in was thinking."""


def stand_in(*, web: WebRace, decision: Decision) -> None:
    """It thinks with no lock held. `web` must have been read before `decision` was."""
    by = By.CLOCK if decision.by == By.PLAYER else decision.by
    answer = _from_orders(web, decision) if by == By.ORDERS else bots_answer(web, decision)
    with suppress(_Overtaken), locked(web) as fresh:
        if fresh.revision != web.revision:
            raise _Overtaken
        if by == By.ORDERS and decision.opens_spell:
            gears = decision.seat.gears
            # A car that had to take 1st has followed an order for 1st, whoever then moves it.
            fits = answer or (decision.kind == Kind.MOVE and gears[:1] == [1])
            decision.seat.gears = gears[1:] if fits else []
            decision.seat.save(update_fields=["gears"])
        if answer:
            make(fresh, decision, answer, by)
        else:
            decision.by = By.PLAYER
            if not decision.deadline:
                start_clock(fresh, decision)
            decision.save()


def _from_orders(web: WebRace, decision: Decision) -> Answer | None:
    seat, track = decision.seat, track_of(web)
    if not (track and track.game.due):
        return None
    gear = next(iter(seat.gears), 0) if decision.opens_spell else None
    option = ordered(track.game, gear, Aim(seat.aim) if seat.aim else None)
    return None if option is None else Answer(name_of(option))


def bots_answer(web: WebRace, decision: Decision) -> Answer:
    seat, board, rules = decision.seat, web.board, web.rule_set
    bot = BOTS[seat.bot or (STAND_IN if seat.has_a_person else web.race.bot)]
    if bot.name == Race.Bot.ACE:
        _work_out_tables(web.race.board)
    if decision.kind == Kind.CAR:
        return Answer(car=bot.build(board, rules, laps=web.laps))
    if decision.kind == Kind.TYRES:
        wet = Weather(web.race_weather or Weather.SUN).starts_wet
        return Answer(bot.tyres(board, rules, Car(**seat.points), wet=wet, laps=web.laps))
    if decision.kind == Kind.LAP:
        wet = bool((run := current_run(web)) and run.conditions["wet"])
        return Answer(bot.tyres(board, rules, Car(**seat.points), wet=wet, laps=None))
    track = track_of(web)
    # With no turn due, someone else has played meanwhile, and this answer is never used.
    return Answer(name_of(bot.decide(track.game)) if track and track.game.due else "")


@lru_cache(maxsize=64)
def _work_out_tables(board: str) -> None:
    """They take seconds, so another process leaves them on disk for this one."""
    with computer() as compute:
        compute(computing.work_out_tables, board)
