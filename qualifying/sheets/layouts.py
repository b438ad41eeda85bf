"""Finds a qualifying sheet's table, and gives each column a role by its heading or its values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from league.names import name_key
from league.sheets import vocabulary as words
from league.sheets.cells import tick
from league.sheets.cells.figures import figure, status_word
from league.sheets.files.tabs import Tab
from league.sheets.roles import names as results
from league.sheets.roles.guesses import Doubt, Guesses, which_role
from league.sheets.roles.likeness import is_sum, scored
from league.sheets.roles.orientation import Orientation, turned
from league.sheets.tables.columns import Column, Table
from league.sheets.tables.cutting import cut
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _
from qualifying.sheets import cells
from qualifying.sheets.vocabulary import ROLE_NAMES, Role, role_named

# No circuit is lapped in fewer rolls, or needs more.
_ROLLS = range(8, 60)


@dataclass(frozen=True)
class Layout:
    table: Table
    guesses: Guesses[Role]
    questions: list[Question]

    def __getitem__(self, role: Role) -> Column | None:
        return self.guesses.first(role)


def find_table(tabs: Sequence[Tab], answers: Mapping[str, str]) -> Table:
    """Return the one table that has drivers and their rolls, or else the likeliest."""
    if wanted := answers.get("tab"):
        if not (named := [tab for tab in tabs if name_key(tab.name) == name_key(wanted)]):
            with located(tabs[0].file):
                raise Refusal("no_such_tab", _("there is no tab “%(tab)s”."), tab=wanted)
        tabs = named
    tables = sorted((_upright(t) for tab in tabs for t in cut(tab)), key=_likeness, reverse=True)
    if not tables:
        with located(tabs[0].row(tabs[0].lines[0].number)):
            template = _(
                "no headings were found here or below. Put driver and rolls above their columns."
            )
            raise Refusal("no_headings", template)
    rivals = [table for table in tables[1:] if _likeness(table)[0] == 2]
    if others := [table.tab.name for table in rivals if table.tab is not tables[0].tab]:
        asked = Message("which_tab", _("several tabs hold laps. Which is this round's?"))
        names = {name: name for name in (tables[0].tab.name, *others)}
        raise Unanswered([Question("tab", asked.at(tabs[0].file), names)])
    if rivals:
        with located(rivals[0].tab.row(max(rivals[0].row, tables[0].row))):
            template = _("a second table of laps starts here. Keep this round's, as one table.")
            raise Refusal("laps_twice", template)
    return tables[0]


def _named(column: Column) -> Role | None:
    return next(filter(None, map(role_named, (column.text, *column.headings[::-1]))), None)


def _has_ticks(column: Column) -> bool:
    return column.holds_ticks and not all(map(cells.is_empty, column.values))


def _likeness(table: Table) -> tuple[int, int]:
    found = set(filter(None, map(_named, table.written)))
    return len(found & {Role.DRIVER, Role.ROLLS}), len(found)


def _upright(table: Table) -> Table:
    first = table.written[0]
    runs_across = Role.ROLLS in map(role_named, first.cells[:20]) and _likeness(table)[0] < 2
    return turned(table, Orientation.DRIVERS_ACROSS, [first]) if runs_across else table


def lay_out(table: Table, answers: Mapping[str, str]) -> Layout:
    guesses = Guesses(table, answers, Role)
    _names(guesses)
    _as_headed(guesses)
    _by_values(guesses)
    questions = []
    for column in table.columns:
        guesses.give(column, Role.IGNORED)
        if (guess := guesses.made[column]).doubt is not Doubt.NONE:
            choices = {str(role): Message(role, ROLE_NAMES[role]) for role in guess.roles}
            questions.append(which_role(table, column, choices))
    return Layout(table, guesses, questions)


def _names(guesses: Guesses[Role]) -> None:
    known = results.guess_names(guesses.table, {})
    drivers = [c for c in known.having(words.Role.DRIVER) if _named(c) in (None, Role.DRIVER)]
    drivers += (column for column in guesses.free if column.holds_words and not _named(column))
    guesses.give_one(Role.DRIVER, drivers)
    guesses.give_one(Role.FIRST_NAME, known.having(words.Role.FIRST_NAME))


def _as_headed(guesses: Guesses[Role]) -> None:
    for column in guesses.free:
        role, is_ticked = _named(column), column.holds_ticks and column.values
        is_a_cause = cells.failure_word(column.text) or status_word(column.text) in cells.STOPPED
        # Under "Engine", a 1 is a car's points and an x its failure.
        if is_a_cause and (not role or (is_ticked and not column.share(str.isdecimal))):
            guesses.give(column, Role.FAILURE)
        elif is_ticked and cells.is_a_good_lap(column.text):
            guesses.give(column, Role.COMPLETED)
        elif role is Role.FAILURE:
            is_unclear = column.meaning is words.Role.STATUS and _has_ticks(column)
            doubt = Doubt.ALWAYS if is_unclear else Doubt.NONE
            guesses.give(column, role, Role.COMPLETED, doubt=doubt)
        elif role in (Role.DRIVER, Role.FIRST_NAME) or column.meaning is words.Role.TEAM:
            guesses.give(column, Role.IGNORED)
        elif role and (other := guesses.first(role)) and other not in guesses.answered:
            with located(guesses.table.tab.row(guesses.table.row)):
                template = _(
                    "“%(one)s” and “%(other)s” mean the same. Rename or remove one of them."
                )
                raise Refusal("heading_twice", template, one=other.label, other=column.label)
        elif role:
            guesses.give_one(role, [column])


def _by_values(guesses: Guesses[Role]) -> None:
    free = [column for column in guesses.free if column.values and column.number]
    unknown = [column for column in free if column.meaning is None and not column.past_the_headings]
    timed = (c for c in free if c.holds_times and c.meaning in (None, words.Hint.TIMING))
    guesses.give_one(Role.TIME, timed)
    tyres = (c for c in unknown if _all_are(c, cells.tyres) and not c.holds_ticks)
    guesses.give_one(Role.TYRES, tyres)
    _figures(guesses, [c for c in unknown if c.holds_figures and scored(c) and not c.runs_down])
    for column in (each for each in free if each not in guesses.made):
        causes, mentions = column.share(cells.failure_word), column.share(cells.mentioned_failure)
        is_remarks = column.meaning in (words.Hint.REMARK, words.Hint.RESULT)
        if causes == 1 or (is_remarks and causes and causes == mentions):
            guesses.give(column, Role.FAILURE)
        elif column in unknown and _has_ticks(column):
            doubt = Doubt.NONE if _ticks_the_short_laps(column, guesses) else Doubt.ALWAYS
            guesses.give(column, Role.FAILURE, Role.COMPLETED, Role.IGNORED, doubt=doubt)
        elif mentions or (column.holds_statuses and not column.holds_figures):
            guesses.give(column, Role.FAILURE, Role.IGNORED, doubt=Doubt.ALWAYS)


def _ticks_the_short_laps(column: Column, guesses: Guesses[Role]) -> bool:
    """Say whether each ticked car made far fewer rolls than any other, too few for a lap."""
    rolls = guesses.first(Role.ROLLS)
    lines = list(zip(map(tick, column.cells), rolls.numbers if rolls else (), strict=False))
    ticked, others = (
        [n or 0 for mark, n in lines if bool(mark) == own and (n or own)] for own in (True, False)
    )
    return bool(ticked and others) and max(ticked) < 0.75 * min(others)


def _figures(guesses: Guesses[Role], columns: Sequence[Column]) -> None:
    """Judge figures under unknown headings: a total is the rolls and the penalties."""
    like_rolls = [c for c in columns if c.share(lambda text: figure(text).number in _ROLLS) >= 0.5]
    is_guessed = not guesses.having(Role.ROLLS)
    guesses.give_one(Role.ROLLS, like_rolls)
    rolls = guesses.having(Role.ROLLS)
    small = [c for c in columns if c not in like_rolls and max(scored(c)) < _ROLLS.stop]
    totals = [*guesses.having(Role.TOTAL), *(c for c in like_rolls if c not in rolls)]
    for total in totals:
        for penalties in (*guesses.having(Role.PENALTIES), *small):
            if rolls and is_sum(total, [*rolls, penalties]):
                guesses.give_one(Role.TOTAL, [total])
                guesses.give_one(Role.PENALTIES, [penalties])
    if is_guessed and rolls and any(column not in guesses.made for column in like_rolls):
        del guesses.made[rolls[0]]
        for column in like_rolls:
            guesses.give(column, Role.ROLLS, Role.TOTAL, Role.IGNORED, doubt=Doubt.ALWAYS)
    if not guesses.having(Role.PENALTIES, Role.OVERSHOT, Role.TOTAL):
        # In front of the names, it is a car's number.
        for column in (c for c in small if guesses.table.is_left(guesses.first(Role.DRIVER), c)):
            roles = (Role.PENALTIES, Role.OVERSHOT, Role.ENGINE, Role.FAILURE, Role.IGNORED)
            guesses.give(column, *roles, doubt=Doubt.ALWAYS)


def _all_are(column: Column, reader: Callable[[str], object]) -> bool:
    try:
        return any([reader(text) for text in column.values])  # noqa: C419 - each must be read
    except Refusal:
        return False
