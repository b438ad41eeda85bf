"""Finds standings that are laid out as one more race, among a table's races."""

from collections import defaultdict

from league.names import name_key
from league.scoring.points import Points
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Table
from league.sheets.vocabulary import RACE_ROLES, Role, meaning_of, numbered_round
from league.words import Message
from league.words import gettext_noop as _

STANDINGS_LEFT_OUT = Message(
    "standings_left_out", _("rows that add up the races above them were left out.")
)


def lines_of_standings(table: Table, reading: Reading) -> set[int]:
    """Return the lines of each "race" that is called Total, or whose points are all so far."""
    names, points = reading.first(Role.EVENT), reading.first(Role.POINTS)
    driver = reading.first(Role.DRIVER)
    if not (names and driver):
        return set()
    found: set[int] = set()
    so_far: defaultdict[str, Points] = defaultdict(int)
    for races, lines in enumerate(table.groups(*reading.having(*RACE_ROLES))):
        own = {name_key(driver.cells[n]): points.numbers[n] or 0 for n in lines if points}
        is_their_sum = (
            races > 1
            and sum(map(bool, own.values())) > 1
            and all(so_far[key] == own[key] for key in own)
        )
        is_named = meaning_of(names.cells[lines[0]]) in (Role.TOTAL, Role.SUBTOTAL, Role.RANK)
        if is_named or (is_their_sum and not numbered_round(names.cells[lines[0]])):
            found.update(lines)
        else:
            for key, scored in own.items():
                so_far[key] += scored
    return found
