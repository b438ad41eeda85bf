"""Takes a table through steps 2 and 4, to the layout that the review page shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from league import limits
from league.scoring.rules import Rules
from league.sheets.cells import too_many_rounds
from league.sheets.checks.other_scales import pays_as_written
from league.sheets.checks.places_or_points import cells_by_values
from league.sheets.checks.totals import by_totals
from league.sheets.roles.guesses import Doubt, Guesses, which_role
from league.sheets.roles.guessing import guess_places, guess_roles
from league.sheets.roles.likeness import Cells, is_places
from league.sheets.roles.names import guess_names
from league.sheets.roles.orientation import Orientation, layout_key, orientations, turned, which_way
from league.sheets.roles.readings import Reading
from league.sheets.roles.tidying import with_pairs_split, without_summaries
from league.sheets.sheet import check_drivers
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import RACE_ROLES, RESULT_ROLES, ROLE_NAMES, Role
from league.words import Message, Question, located
from league.words import gettext_noop as _

CELLS_NAMES = {
    Cells.PLACES: _("Places: 1 is the winner"),
    Cells.POINTS: _("Points, to be kept as they are"),
}
_NAMES_IN_CELLS = (Orientation.PLACES_ACROSS, Orientation.PLACES_DOWN)


@dataclass(frozen=True)
class Layout:
    # As it was cut, and as it is read.
    source: Table
    table: Table
    orientation: Orientation
    reading: Reading
    guesses: Guesses[Role]
    questions: list[Question]

    @property
    def has_names_in_cells(self) -> bool:
        return self.orientation in _NAMES_IN_CELLS

    @property
    def by_row(self) -> bool:
        return self.reading.by_row

    @property
    def holds_results(self) -> bool:
        having = self.reading.having
        if self.has_names_in_cells:
            return bool(having(Role.PLACE))
        return bool(having(*RESULT_ROLES) and having(Role.DRIVER, Role.TEAM))

    @property
    def cells_key(self) -> str:
        return f"cells:{self.table.tab.name}"

    def read_as(self, cells: Cells, guesses: Guesses[Role]) -> "Layout":
        return replace(self, reading=Reading.likeliest(guesses, cells), guesses=guesses)

    def to_remember(self, answers: Mapping[str, str]) -> dict[str, str]:
        """Return the answers that shaped it, under the keys of next month's copy of the table."""
        kept = dict(self.guesses.answers)
        if answers.get("layout") or answers.get(layout_key(self.source)):
            kept[layout_key(self.source)] = self.orientation
        if answers.get(self.cells_key) or answers.get("cells"):
            kept[_usual_cells_key(self.table)] = self.reading.cells
        return kept


def first_look(source: Table, answers: Mapping[str, str], teams: Collection[str] = ()) -> Layout:
    """Return the likeliest layout, before it is held against the totals."""
    ways = orientations(source, answers)
    table = turned(source, ways[0])
    given = answers.get(f"cells:{table.tab.name}") or answers.get("cells")
    cells = (
        Cells.POINTS if given == Cells.POINTS and ways[0] not in _NAMES_IN_CELLS else Cells.PLACES
    )
    if ways[0] in _NAMES_IN_CELLS:
        _check_size(table, table.columns[0])
        guesses = guess_places(table, answers)
    else:
        table = _tidied(table, answers, teams)
        guesses = guess_roles(table, answers, cells, teams)
    questions = [which_way(source, ways)] if ways[1:] else []
    return Layout(source, table, ways[0], Reading.likeliest(guesses, cells), guesses, questions)


def lay_out(
    source: Table, answers: Mapping[str, str], rules: Rules, teams: Collection[str] = ()
) -> Layout:
    """Return the layout that fits best, with a question for whatever the sheet leaves in doubt."""
    layout = first_look(source, answers, teams)
    if layout.questions:
        return layout
    is_answered = (answers.get(layout.cells_key) or answers.get("cells")) in list(Cells)
    if layout.by_row:
        return _with_questions(layout if is_answered else _by_row(layout, answers, rules), rules)
    guesses = {layout.reading.cells: layout.guesses}
    if not is_answered:
        guesses[Cells.POINTS] = guess_roles(layout.table, answers, Cells.POINTS, teams)
    return _with_questions(_across(layout, guesses, answers, rules), rules)


def _tidied(table: Table, answers: Mapping[str, str], teams: Collection[str]) -> Table:
    for tidy in (without_summaries, with_pairs_split):
        guesses = guess_names(table, answers, teams)
        if names := guesses.first(Role.DRIVER) or guesses.first(Role.TEAM):
            # Here, since judging the columns of a table past the limits would take long.
            _check_size(table, names)
            table = tidy(table, names)
    return table


def _check_size(table: Table, names: Column) -> None:
    if len(names.values) > 2 * limits.DRIVERS:
        check_drivers(table.tab, zip(names.rows, names.cells, strict=True))
    unknown = [c for c in table.columns if not (c.meaning or c.heading.family)]
    if len(unknown) > 2 * limits.ROUNDS:
        with located(table.tab.row(table.row)):
            raise too_many_rounds(limits.ROUNDS + 1)


def _by_row(layout: Layout, answers: Mapping[str, str], rules: Rules) -> Layout:
    """Settle whether places or points count. In a results file it is always the places."""
    races = layout.reading.races()
    is_a_file = any(column.number for column in layout.reading.having(*RACE_ROLES))
    if is_a_file or pays_as_written(races, rules):
        return layout
    return _as_usual(layout, dict.fromkeys(Cells, layout.guesses), answers)


def _across(
    layout: Layout, guesses: Mapping[Cells, Guesses[Role]], answers: Mapping[str, str], rules: Rules
) -> Layout:
    if reading := by_totals(guesses, rules):
        return replace(layout, reading=reading, guesses=guesses[reading.cells])
    races = [
        race for cells, own in guesses.items() for race in Reading.likeliest(own, cells).races()
    ]
    is_plain = not any(race.main.scored for race in races) or not layout.reading.first(Role.DRIVER)
    if len(guesses) == 1 or is_plain or layout.guesses.answered >= {race.main for race in races}:
        return layout
    # One falling column beside the names is a total, whatever it is called.
    if layout.reading.first(Role.TOTAL) and not layout.reading.races():
        return layout
    if cells := cells_by_values(guesses, rules):
        return layout.read_as(cells, guesses[cells])
    return _as_usual(layout, guesses, answers)


def _usual_cells_key(table: Table) -> str:
    """Return a key that tells a club's sheets of 1, 2, 3 from its others with the same headings."""
    figures = [c for c in table.columns if c.scored and not c.meaning][:9]
    are_orders = 2 * sum(is_places(column, table.groups()) for column in figures) >= len(figures)
    return f"usual-cells:{table.form}:{'orders' if are_orders else 'figures'}"


def _as_usual(
    layout: Layout, guesses: Mapping[Cells, Guesses[Role]], answers: Mapping[str, str]
) -> Layout:
    """Read the cells as the league did last time, or else ask."""
    if (usual := answers.get(_usual_cells_key(layout.table))) in list(Cells):
        cells = Cells(usual)
        return layout.read_as(cells, guesses[cells])
    template = _("do the rounds' cells count as places or points?")
    choices = {str(cells): Message(cells, name) for cells, name in CELLS_NAMES.items()}
    asked = Message("which_cells", template).at(layout.table.tab.place)
    return replace(layout, questions=[Question(layout.cells_key, asked, choices)])


def _with_questions(layout: Layout, rules: Rules) -> Layout:
    """Add a question for each role in doubt. A sprint is not, where the rules pay for one."""
    if layout.questions:
        return layout
    questions: dict[str, Question] = {}
    for column, guess in layout.guesses.made.items():
        is_settled = layout.reading.is_proved or (
            guess.roles[0] is Role.SPRINT and rules.sprint_points
        )
        if guess.doubt is Doubt.ALWAYS or (guess.doubt is Doubt.SOME and not is_settled):
            choices = {str(role): Message(role, ROLE_NAMES[role]) for role in guess.roles}
            question = which_role(layout.table, column, choices)
            questions.setdefault(question.key, question)
    return replace(layout, questions=list(questions.values()))
