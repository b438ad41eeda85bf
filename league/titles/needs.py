"""What is enough, in the next round, to make the leader sure of the title."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.scoring.heats import NO_PLACE
from league.scoring.points import Points
from league.scoring.records import Record
from league.scoring.results import Result
from league.scoring.rows import Kind, Side
from league.scoring.rules import Effect
from league.titles import hauls
from league.titles.bounds import Bound
from league.titles.contest import Contest, Reach
from league.titles.outlook import Ban

# A scale may be hundreds of places long, and nobody reads so many cases.
MOST_PLACES = 30


@dataclass(frozen=True, slots=True)
class Margin:
    """A lead to gain: the leader's points in the round, less the rival's, must exceed `points`."""

    rival: str
    points: Points
    # The leader is sure to win the tie-break, so exactly `points` will do.
    or_equal: bool


@dataclass(frozen=True, slots=True)
class Finish:
    """A place that is enough, whatever the bonuses and sprint, if no rival is above their limit."""

    place: int
    rivals: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Needs:
    leader: str
    round: int
    # All of the margins together are enough, and so is any one of the finishes.
    margins: Sequence[Margin] = ()
    finishes: Sequence[Finish] = ()
    # Failing those, the further points from the best places and every bonus, if that is enough
    # when no rival scores or takes a place.
    perfect_round: Points | None = None


def leaders_needs(contest: Contest) -> Needs | None:
    """Return what the leader needs, or None with no leader, no round left or no threat."""
    if not contest.listed or not contest.rounds:
        return None
    leader, round_ = contest.listed[0], contest.rounds[0]
    floor = contest.floors[leader.name]
    threats = [rival for rival in contest.rivals(leader) if contest.reach(rival, floor)]
    if not threats:
        return None
    best = contest.best_result(leader, round_)
    perfect = contest.lowest(leader, best)
    unplaced = hauls.imagined_car(round_.number, Kind.RACE, 0, NO_PLACE)
    for rival in threats:
        stranded = contest.so_far(rival.now, round_.number, unplaced)
        if contest.reach(contest.highest(rival.now, stranded), perfect):
            return Needs(leader.name, round_.number)
    margins, finishes = _margins(contest, floor, threats), [*_finishes(contest, leader, threats)]
    to_win = _to_win(contest, leader)
    if any((each.points, not each.or_equal) > (to_win, False) for each in margins):
        margins = []
    last_resort = None if margins or finishes else to_win or None
    return Needs(leader.name, round_.number, margins, finishes, last_resort)


def _blank(contest: Contest, record: Record) -> Result:
    """Return the result of a next round that adds nothing."""
    return contest.so_far(record, contest.rounds[0].number)


def _to_win(contest: Contest, record: Record) -> Points:
    """Return the most that the next round can add to what the table already shows of it."""
    return contest.best_result(record, contest.rounds[0]).points - _blank(contest, record).points


def _margins(contest: Contest, floor: Bound, threats: Sequence[Bound]) -> list[Margin]:
    """Return the margin needed over each threat, or none if a point has no fixed worth."""
    may_outqualify = any(rival.standing[0] > floor.standing[0] for rival in threats)
    if contest.averages or contest.protects or may_outqualify:
        return []
    leader = floor.now
    most = max(_to_win(contest, each.now) for each in (floor, *threats))

    def scoring(record: Record, points: Points) -> Result:
        so_far = _blank(contest, record)
        return so_far._replace(points=so_far.points + points)

    low, high = (contest.lowest(leader, scoring(leader, each)).standing[1] for each in (0, most))
    # With dropped results, the first points of a round only replace those of another.
    wasted = most - (high - low)
    margins = []
    for rival in threats:
        blank, full = (
            contest.highest(rival.now, scoring(rival.now, each)).standing[1] for each in (0, most)
        )
        gap = blank - low
        points = gap + wasted - (most - (full - blank) if gap < 0 else 0)
        or_equal = contest.reach_when_level(rival, floor, None) is Reach.BEHIND
        margins.append(Margin(rival.now.name, points, or_equal))
    return margins


def _finishes(contest: Contest, leader: Record, threats: Sequence[Bound]) -> Iterator[Finish]:
    round_, rules, outlook = contest.rounds[0], contest.rules, contest.outlook
    who = Side.DRIVER, leader.name, round_.number
    if (
        contest.side is Side.TEAM
        or outlook.cars[Side.DRIVER] > 1
        or not contest.room(_blank(contest, leader), round_, Kind.RACE)
        or Ban(*who) in outlook.bans
        or any(outlook.is_ruled(effect, *who) for effect in (Effect.NO_POINTS, Effect.INELIGIBLE))
    ):
        return
    paid = min(max(map(len, hauls.scales(rules, Kind.RACE))), MOST_PLACES)
    ceilings = {
        rival.now.name: {
            place: contest.highest(rival.now, contest.best_result(rival.now, round_, place))
            for place in range(1, paid + 2)
        }
        for rival in threats
    }
    for place in range(1, paid + 1):
        car = hauls.poorest_car(rules, round_.number, place)
        floor = contest.lowest(leader, contest.so_far(leader, round_.number, car))
        taken = place if round_.races == 1 else None
        highest_free = 2 if taken == 1 else 1
        limits = {
            name: next((n for n in own if n != taken and not contest.reach(own[n], floor)), 0)
            for name, own in ceilings.items()
        }
        if all(limits.values()):
            yield Finish(place, {name: n for name, n in limits.items() if n > highest_free})
