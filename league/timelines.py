"""One driver's seat in each round of a season, and what a move or a calendar change does to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from league import limits

# No round has this number. A seat that reaches it lasts for the rest of the season.
END = limits.ROUNDS + 1


@dataclass(frozen=True, slots=True)
class Seat:
    """The terms on which a driver races. The team, the player and the entry are primary keys."""

    team: int | None
    player: int | None = None
    reserve: bool = False
    # For its own rounds only, as a loan is. It never spreads to a round next to them.
    temporary: bool = False
    # The entry that holds it now, so that an edit keeps the entry's id.
    entry: int | None = field(default=None, compare=False)

    @property
    def terms(self) -> tuple[int | None, int | None, bool]:
        return self.team, self.player, self.reserve


@dataclass(frozen=True, slots=True)
class Spell:
    """An unbroken run of rounds in one seat, or in none."""

    seat: Seat | None
    rounds: range


def is_same(one: Seat | None, other: Seat | None) -> bool:
    """Say whether a round would be raced alike in either seat."""
    return (one and one.terms) == (other and other.terms)


class Timeline:
    """A driver's seat by round number, whether or not the calendar has that round yet."""

    def __init__(self) -> None:
        self._seats: list[Seat | None] = [None] * (END + 1)

    def __getitem__(self, number: int) -> Seat | None:
        return self._seats[number] if 1 <= number <= END else None

    def __bool__(self) -> bool:
        return any(self._seats)

    def spells(self, first: int = 1) -> Iterator[Spell]:
        for seat, run in groupby(self._seats[first:]):
            rounds = range(first, first + len(list(run)))
            yield Spell(seat, rounds)
            first = rounds.stop

    def usual(self, number: int) -> Seat | None:
        """Return the seat that the driver would have in a round, but for a loan or an absence."""
        seat = self[number]
        if not 1 <= number <= END or (seat and not seat.temporary):
            return seat
        before, after = self._seats[number:0:-1], self._seats[number:]
        if (lasting := _lasting(before)) and lasting == _lasting(after):
            return lasting
        if seat and (following := _lasting(after, unbroken=True)):
            # A reserve who was later given a seat did not have it all along.
            return _lasting(before, unbroken=True) or (None if seat.reserve else following)
        return None

    def nearest(self, number: int) -> Seat | None:
        """Return the seat that the driver has at a round, or last had, or will first have."""
        others = (*self._seats[number::-1], *self._seats[number:])
        return self.usual(number) or next(filter(None, others), None)

    def reach(self, first: int) -> list[int]:
        """Return the rounds that a move takes over: up to the next move, and round any loan."""
        usual, numbers = self.usual(first), list[int]()
        for spell in self.spells(first):
            is_absence = not spell.seat and usual and usual == self.usual(spell.rounds.start)
            if not numbers or spell.seat == usual or not (spell.seat or is_absence):
                numbers += spell.rounds
            elif spell.seat and not spell.seat.temporary:
                break
        return numbers

    def heirs(self, rounds: range) -> list[Seat | None]:
        """Return the seats that could fill rounds which an entry gives up, the likeliest first."""
        own = self[rounds.start]
        if own and own.temporary and (usual := self.usual(rounds.start)):
            return [usual]
        before, after = (
            None if is_same(seat, own) else seat
            for seat in (self.usual(rounds.start - 1), self.usual(rounds.stop))
        )
        between = any(self._seats[: rounds.start]) and any(self._seats[rounds.stop :])
        likeliest = None if own and own.temporary else before or (after if between else None)
        return list(dict.fromkeys((likeliest, before, after if between else None, None)))

    def fill(self, numbers: Iterable[int], seat: Seat | None) -> None:
        for number in numbers:
            self._seats[number] = seat

    def enter(self, numbers: Iterable[int], seat: Seat) -> None:
        """Fill rounds with a new seat, which takes over the id of an entry that it replaces."""
        before = self.entries(range(END + 1))
        numbers = list(numbers)
        self.fill(numbers, seat)
        if seat.entry is None and (replaced := before - self.entries(range(END + 1))):
            self.fill(numbers, replace(seat, entry=min(replaced)))

    def entries(self, rounds: range) -> set[int]:
        return {s.entry for s in self._seats[rounds.start : rounds.stop] if s and s.entry}

    def beside(self, number: int) -> tuple[Seat | None, Seat | None]:
        """Return the seats that a round put in as `number` could take from either side of it."""
        if number > 1 and self[number - 1] == self[number]:
            return self[number], self[number]
        return self.usual(max(number - 1, 1)), self.usual(number)

    def remove_round(self, number: int) -> Seat | None:
        self._seats.append(self._seats[END])
        return self._seats.pop(number)

    def insert_round(self, number: int, seat: Seat | None) -> None:
        """Make room for a round. A seat that neither neighbour shares is for that round alone."""
        if seat and seat not in (self[number - 1], self[number]):
            seat = replace(seat, temporary=True)
        self._seats.insert(number, seat)
        del self._seats[END]


def _lasting(seats: Iterable[Seat | None], *, unbroken: bool = False) -> Seat | None:
    """Return the first seat that is not temporary. With `unbroken`, an absence ends the search."""
    for seat in seats:
        if (seat and not seat.temporary) or (unbroken and not seat):
            return seat
    return None
