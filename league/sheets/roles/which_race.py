"""Finds the columns that say which season, round and table a row belongs to."""

from collections import Counter

from league.sheets.cells.figures import figure
from league.sheets.roles.guesses import Guesses
from league.sheets.roles.likeness import (
    Races,
    has_own_winners,
    is_places,
    is_usual_points,
    scored,
)
from league.sheets.tables.columns import SEASON, Column
from league.sheets.vocabulary import (
    ABOUT_A_RACE,
    BARE_NUMBER_AND_NAME,
    HEAT_ROLES,
    RACE_ROLES,
    SPRINT,
    YEAR,
    Hint,
    Role,
    numbered_round,
)

_PLACES = (Role.PLACE, Role.RANK, Hint.RESULT)


def guess_season(guesses: Guesses[Role]) -> None:
    driver = guesses.first(Role.DRIVER)
    for column in guesses.free:
        is_headed = column.meaning is Role.SEASON and not column.heading.race
        are_years = column.share(YEAR.match) == 1 and not (column.meaning or column.holds_dates)
        # A year that only one row has is a driver's own, such as when they joined.
        is_shared = min(column.values.values(), default=0) > 1
        if not column.number:
            guesses.give_one(Role.SEASON, [column] * (column.text == SEASON))
        elif is_shared and (is_headed or (are_years and driver and driver.has_repeats)):
            guesses.give_one(Role.SEASON, [column])


def race_role(column: Column) -> Role:
    """Return whether a column gives its races by number, name or date."""
    if column.meaning in (Role.DATE, Role.CIRCUIT, Role.EVENT):
        return Role(column.meaning)
    if column.holds_dates:
        return Role.DATE
    # One plain number makes the rest slips.
    numbered = [text for text in column.values if numbered_round(text) or _is_a_number(text)]
    are_names = len(numbered) < len(column.values) and all(
        map(BARE_NUMBER_AND_NAME.match, numbered)
    )
    return Role.EVENT if are_names else Role.ROUND


def _is_a_number(text: str) -> bool:
    return figure(text).is_figure and figure(text).number is not None


def guess_races(guesses: Guesses[Role]) -> bool:
    """Find the columns that name each row's race, and say whether there are any."""
    labels = Counter(column.label for column in guesses.table.columns)
    headed = [c for c in guesses.written if c.meaning in ABOUT_A_RACE and labels[c.label] == 1]
    for column in sorted(headed, key=lambda column: column.meaning is Hint.RACE):
        if _names_races(column, guesses):
            role = race_role(column)
            is_second_name = role is Role.EVENT and guesses.having(role)
            guesses.give_one(Role.CIRCUIT if is_second_name else role, [column])
    if not guesses.having(*RACE_ROLES):
        _unknown_races(guesses)
    return bool(guesses.having(*RACE_ROLES))


def _names_races(column: Column, guesses: Guesses[Role]) -> bool:
    """Say whether "Race" or "Date" names races, and not the places in one or a birthday."""
    if column.heading.family or (column.heading.race and column.holds_figures):
        return False
    may_be_places = column.meaning is Hint.RACE and column.holds_figures
    if may_be_places and (guesses.having(Role.ROUND) or column.holds_statuses):
        return False
    if column.meaning is Role.ROUND or len(column.values) < 2 or guesses.having(*RACE_ROLES):
        return True
    others = [each for each in guesses.written if each is not column]
    has_place = any(each.meaning in (*_PLACES, Role.POINTS) for each in others)
    has_rounds = any(each.holds_figures and not each.meaning for each in others)
    is_a_list = has_place and not has_rounds and not may_be_places
    return is_a_list or guesses.having(Role.DRIVER)[0].has_repeats


def _unknown_races(guesses: Guesses[Role]) -> None:
    """Find a column that parts the rows into races: groups that have each driver once."""
    table, driver = guesses.table, guesses.having(Role.DRIVER)[0]
    if table.height < 1.3 * len(driver.values) or _only_changes_teams(guesses, driver):
        return
    found = []
    for column in (c for c in guesses.written if c.meaning in (None, Hint.GROUP) and c.values):
        races = table.groups(*guesses.having(Role.SEASON), column)
        others = [each for each in guesses.written if each is not column]
        is_scored = any(is_places(c, races) or is_usual_points(c, races) for c in others)
        # Places part the rows too, but a race's rows stand together.
        are_together = all(race[-1] - race[0] + 1 == len(race) for race in races)
        is_parted = len(column.values) > 1 and len(races) <= table.height / 2
        if is_parted and (are_together or is_scored):
            found.append((not _twice(driver, races), are_together, is_scored, column))
    # Where every round has two races, no one column has each driver once.
    found.sort(key=lambda each: each[:3], reverse=True)
    if found and (found[0][0] or found[0][1]):
        guesses.give(found[0][3], race_role(found[0][3]))


def _only_changes_teams(guesses: Guesses[Role], driver: Column) -> bool:
    """Say whether a driver's lines fill different columns, as two teams' parts of a season do."""
    figures = [column for column in guesses.written if column.holds_figures]
    named = (
        [name for name, text in zip(driver.cells, c.cells, strict=True) if text] for c in figures
    )
    return 2 * sum(len(set(own)) == len(own) for own in named) >= len(figures) > 0


def _twice(driver: Column, races: Races) -> int:
    return sum(len(race) - len({driver.cells[line] for line in race}) for race in races)


def guess_heats(guesses: Guesses[Role]) -> None:
    """Find what tells a round's races apart, where its winners or its drivers repeat."""
    table, driver = guesses.table, guesses.having(Role.DRIVER)[0]
    if not guesses.having(*RACE_ROLES):
        guesses.give_one(Role.EVENT, filter(None, [table.titles]))
    for role in (Role.KIND, Role.TABLE):
        guesses.give_one(role, (column for column in guesses.written if column.meaning is role))
    vague = [c for c in guesses.free if c.meaning in (None, Hint.GROUP, Hint.RACE, Role.ROUND)]
    rounds = table.groups(*guesses.having(*HEAT_ROLES))
    if _twice(driver, rounds):
        guesses.give_one(Role.KIND, (column for column in vague if column.share(SPRINT.search)))
        rounds = table.groups(*guesses.having(*HEAT_ROLES))
    places = _likely_places(guesses)

    def clashes(races: Races) -> bool:
        winners = (scored(places, race).count(1) for race in races) if places else ()
        return bool(_twice(driver, races)) or any(count > 1 for count in winners)

    for column in sorted(vague, key=lambda column: column.meaning is not Hint.GROUP):
        if column is places or not (clashes(rounds) or (column.meaning and not places)):
            continue
        races = table.groups(*guesses.having(*HEAT_ROLES), column)
        have_winners = not places or all(1 in (scored(places, race) or [1]) for race in races)
        if len(rounds) < len(races) <= table.height / 1.5 and have_winners and not clashes(races):
            guesses.give_one(Role.TABLE, [column])


def _likely_places(guesses: Guesses[Role]) -> Column | None:
    figures = [column for column in guesses.written if column.holds_figures]
    headed = [column for meaning in _PLACES for column in figures if column.meaning is meaning]
    unknown = [c for c in figures if not c.meaning and {1, 2} <= set(c.numbers)]
    unknown.sort(key=lambda column: (len(column.values) < 3, column.top))
    return next(iter([*guesses.having(Role.PLACE), *headed, *unknown]), None)


def guess_sections(guesses: Guesses[Role]) -> None:
    """Judge the titles, or any other column, that part a table whose rounds run across."""
    table, names = guesses.table, guesses.having(Role.DRIVER, Role.TEAM)[0]
    names = guesses.first(Role.DRIVER) or names
    seasons = table.groups(*guesses.having(Role.SEASON))
    figures = [column for column in guesses.written if column.holds_figures and not column.meaning]
    for column in guesses.free:
        is_labels = column.meaning in (Role.TABLE, Hint.GROUP) or (
            not column.meaning and not column.holds_figures
        )
        if not (column is table.titles or (is_labels and len(column.values) <= table.height / 2)):
            continue
        parts = table.groups(*guesses.having(Role.SEASON), column)
        if column is table.titles and _twice(names, seasons) > _twice(names, parts):
            guesses.give(column, Role.SEASON)
        elif len(parts) > len(seasons) and (
            2 * sum(has_own_winners(each, parts) for each in figures) > len(figures)
        ):
            guesses.give_one(Role.TABLE, [column])
