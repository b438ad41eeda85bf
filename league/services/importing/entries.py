"""Entries that follow from imported results, so that the next result sheet is ready."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import Max

from league.actors import Actor
from league.models import Driver, Season, Team
from league.queries.register import Register
from league.queries.rows import season_rows
from league.scoring.rows import Row, Side
from league.scoring.rules import Total
from league.services.entries import finish_entries
from league.services.line_ups import LineUps
from league.timelines import END, Seat, Timeline


def take_entries(
    season: Season, rows: Sequence[Row], totals: Sequence[Total], register: Register, actor: Actor
) -> None:
    def seat(team_name: str, *, reserve: bool = False) -> Seat:
        team: Team | None = register.teams.find(team_name)
        return Seat(team.pk if team else None, reserve=reserve)

    raced: defaultdict[Driver, dict[int, Seat]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.round):
        raced[register.drivers[row.driver]][row.round] = seat(row.team, reserve=row.reserve)
    line_ups = LineUps(season)
    for total in totals:
        if total.side is Side.DRIVER and not line_ups.of(driver := register.drivers[total.name]):
            raced.setdefault(driver, {1: seat(total.team)})
    latest = season_rows(season).order_by().values_list("driver")
    last_raced = dict(latest.annotate(last=Max("version__heat__round__number")))
    changed = [
        driver
        for driver, seats in raced.items()
        if _follow(line_ups.of(driver), seats, last_raced.get(driver.pk, 0))
    ]
    if changed:
        finish_entries(line_ups, actor, [driver.name for driver in changed])


def _follow(line: Timeline, raced: Mapping[int, Seat], last_raced: int) -> bool:
    """Bring a timeline in line with the seats in a file, and say whether that changed it.

    Another team is a move only if the file has the driver's latest race. In an older one it was
    a loan, since the rounds after it were raced as they are entered.
    """
    joins = next((spell.rounds.start for spell in line.spells() if spell.seat), END + 1)
    is_latest, changed = max(raced) >= last_raced, False
    for number, seat in raced.items():
        entered, nearest = line[number], line.nearest(number)
        # An empty cell takes nobody out of a team that they were entered for.
        team = seat.team or (entered.team if entered and number >= joins else None)
        if entered and (entered.team, entered.reserve) == (team, seat.reserve):
            continue
        new, changed = Seat(team, nearest.player if nearest else None, seat.reserve), True
        usual = line.usual(number)
        stands_in = bool(usual and seat.reserve and not usual.reserve)
        if number < joins and not stands_in:
            line.enter(range(number, joins), new)
        elif is_latest and entered and not entered.temporary and not stands_in:
            line.enter(line.reach(number), new)
        else:
            line.enter([number], replace(new, temporary=True))
    return changed
