"""Compares the races in the database with what their players were told."""

from collections.abc import Iterator

import engine
from benchmarks.faults.racers import Racers, Seen
from league.words import Refusal
from races.replays import stored_record
from races.web.models import Decision, Stage, WebRace
from races.web.queries import web_races


def played_by(by: str) -> int:
    return Decision.objects.filter(by=by).exclude(made_at=None).count()


def faults(players: list[Racers]) -> Iterator[str]:
    for each in players:
        yield from each.faults
        races = {w.race.public_id: w for w in web_races().filter(race__league__slug=each.league)}
        if races.keys() != each.races.keys():
            yield f"{each.league}: {len(races)} races, of {len(each.races)} acknowledged"
            continue
        for key, seen in each.races.items():
            yield from (f"Race {key}: {fault}" for fault in _of_a_race(races[key], seen))
    for by in (Decision.By.PLAYER, Decision.By.BOT, Decision.By.CLOCK):
        if not played_by(by):
            yield f"No turn was played by a {by}"


def _of_a_race(web: WebRace, seen: Seen) -> Iterator[str]:
    if web.race.stage != Stage.DONE:
        yield f"it is stuck in {web.race.stage}. {web.race.error}"
        return
    stored = dict(web.decisions.filter(by=Decision.By.PLAYER).values_list("turn", "option"))
    if stored != seen.options:
        yield f"told of the decisions {seen.options}, but it holds {stored}"
    events = list(web.race.events.values_list("event", flat=True))
    if events[: len(seen.events)] != seen.events:
        yield "an event has changed since it was read"
    for seat in web.seats.exclude(player=None):
        own = [event for run in seat.runs.all() for event in run.events]
        own += [event for event in events if event.get("car") == seat.car]
        moves = [event["to"] for event in own if event["event"] == "moved" and "by" not in event]
        if moves != (sent := seen.moves.get(seat.public_id, [])):
            yield f"{seat} was sent to {sent}, but went to {moves}"
        rolls = [event["roll"] for event in own if event.get("purpose") == "gear"]
        shown = [roll for _turn, (car, roll) in sorted(seen.rolls.items()) if car == seat.public_id]
        # A bot may have rolled where nobody was looking.
        later = iter(rolls)
        if not all(roll in later for roll in shown):
            yield f"{seat} was shown the rolls {shown}, but it holds {rolls}"
    record = stored_record(web.race)
    if record.fair_dice.hash != seen.hash:
        yield "its hash has changed"
    try:
        engine.verify(engine.write_record(record))
    except Refusal as refusal:
        yield f"its record does not verify: {refusal}"
