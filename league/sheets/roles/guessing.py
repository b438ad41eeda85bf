"""Gives each column a role, by its values as well as its heading.

First come the names, and then whatever says which race a row is in. The figures are judged by
`one_race` where a row is one car in one race, and by `many_races` where the rounds run across.
"""

from collections.abc import Collection, Mapping

from league.sheets.cells.figures import figure
from league.sheets.roles import many_races, one_race, which_race
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import Cells
from league.sheets.roles.names import guess_names, guess_unknown_team
from league.sheets.roles.orientation import place_named, shares_names
from league.sheets.tables.columns import Table
from league.sheets.vocabulary import ABOUT_A_RACE, RACE_ROLES, Role


def guess_roles(
    table: Table, answers: Mapping[str, str], cells: Cells, teams: Collection[str] = ()
) -> Guesses[Role]:
    """Return a guess for every column. `teams` are the name keys of those in earlier tables."""
    guesses = guess_names(table, answers, teams)
    if guesses.having(Role.DRIVER, Role.TEAM):
        which_race.guess_season(guesses)
        guesses.by_row = bool(guesses.having(Role.DRIVER)) and (
            which_race.guess_races(guesses) or one_race.fits(guesses)
        )
        if guesses.by_row:
            which_race.guess_heats(guesses)
            one_race.guess(guesses, cells)
        else:
            which_race.guess_sections(guesses)
            many_races.guess(guesses, cells)
        guess_unknown_team(guesses)
    guesses.give_each(guesses.free, Role.IGNORED)
    return guesses


def guess_places(table: Table, answers: Mapping[str, str]) -> Guesses[Role]:
    """Return a guess for every column of a table whose cells hold the drivers' names."""
    guesses = Guesses(table, answers, Role)
    guesses.by_row = True
    which_race.guess_season(guesses)
    sharing = shares_names(table.written)
    has_places = sum(map(bool, map(place_named, table.written))) > 1
    for column in guesses.free:
        if place_named(column):
            guesses.give(column, Role.PLACE)
        elif column.meaning in (Role.POLE, Role.FASTEST_LAP, Role.KIND, Role.TABLE):
            guesses.give(column, Role(column.meaning))
        elif figure(column.text).status:
            guesses.give(column, Role.STATUS)
        elif column.meaning is None and column in sharing:
            roles = (Role.PLACE, Role.POLE, Role.FASTEST_LAP, Role.IGNORED)
            is_the_odd_one = has_places and column.text
            guesses.give(column, *roles, doubt=Doubt.ALWAYS if is_the_odd_one else Doubt.NONE)
    first = guesses.first(Role.PLACE) or table.columns[-1]
    for column in table.left_of(first):
        if column.meaning in (None, *ABOUT_A_RACE) or column.runs_down:
            guesses.give_one(which_race.race_role(column), [column])
    if not has_places:
        words = [column for column in guesses.written if column.holds_words and not column.meaning]
        if words[-1:] == [table.written[-1]] and words[-1].text and not guesses.having(*RACE_ROLES):
            # With no race named in front, a last column of new names may hold the circuits.
            guesses.give(words[-1], Role.PLACE, Role.EVENT, Role.IGNORED, doubt=Doubt.ALWAYS)
        guesses.give_each(words, Role.PLACE)
    guesses.give_each(guesses.free, Role.IGNORED)
    return guesses
