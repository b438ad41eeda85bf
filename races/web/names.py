"""What each car of a race is called. Every page, and the record, asks here."""

from dataclasses import replace

from engine.records.record import Record
from races.models import Race
from races.replays import stored_record
from races.web.models import Seat


def driver_name(race: Race, seat: Seat) -> str:
    """Name the car after its driver in a round, and otherwise after the last player who had it."""
    if race.round and seat.driver:
        return race.round.season.name_of(seat.driver)
    # Its player has been deleted, or has given way to a bot for good.
    had_a_player = not seat.has_a_person and (seat.is_replaced or not seat.bot)
    if seat.car is not None and (race.round_id or had_a_player):
        return str(race.setup["cars"][seat.car]["name"])
    return str(seat)


def driver_names(race: Race) -> list[str]:
    """Name the cars of a race that has started, by their numbers in its events."""
    names = [str(car["name"]) for car in race.setup["cars"]]
    for seat in Seat.objects.filter(web__race=race).select_related("driver", "player"):
        if seat.car is not None:
            names[seat.car] = driver_name(race, seat)
    return names


def named_record(race: Race) -> Record:
    """Return the stored record, with its cars named as they are now."""
    record, names = stored_record(race), driver_names(race)
    cars = (replace(car, name=name) for car, name in zip(record.setup.entrants, names, strict=True))
    return replace(
        record,
        setup=replace(record.setup, entrants=tuple(cars)),
        classification=[replace(each, name=names[each.car]) for each in record.classification],
    )
