"""One way to read a table: a role for each column, and the races that those make up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import Kind
from league.scoring.rules import Rules
from league.sheets.roles.guesses import Guesses
from league.sheets.roles.likeness import Cells
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Role, numbered_round

ADJUSTMENTS = (Role.BONUS, Role.PENALTY)

_BESIDE_A_PLACE = (Role.QUALIFYING, Role.STATUS, Role.POLE, Role.FASTEST_LAP, Role.LAPS)
# How far a round's points may stand from its places.
_NEAR = 3


@dataclass(eq=False)
class RaceColumns:
    """The columns of one race. In a table with a row for each car, it stands for them all."""

    # Its places, or else its points.
    main: Column
    kind: Kind
    columns: dict[Role, list[Column]] = field(default_factory=dict)

    def __getitem__(self, role: Role) -> Column | None:
        return next(iter(self.columns.get(role, ())), None)

    @property
    def name(self) -> tuple[str, ...]:
        return _name(self.main)


@dataclass(frozen=True)
class Reading:
    cells: Cells
    # From left to right.
    roles: Mapping[Column, Role]
    # Whether a row is one car in one race, and not a driver's season.
    by_row: bool
    # The scoring under which most of the sheet's totals come out, and whether all of them do.
    rules: Rules | None = None
    is_proved: bool = False

    @classmethod
    def likeliest(cls, guesses: Guesses[Role], cells: Cells) -> "Reading":
        roles = {column: guesses.made[column].roles[0] for column in guesses.table.columns}
        return cls(cells, roles, guesses.by_row)

    def of_columns(self, columns: Iterable[Column]) -> "Reading":
        """Return the same roles for these columns, which stand where its own do."""
        return replace(self, roles=dict(zip(columns, self.roles.values(), strict=True)))

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, role in self.roles.items() if role in roles]

    def first(self, *roles: Role) -> Column | None:
        return next(iter(self.having(*roles)), None)

    def by_points(self, race: RaceColumns) -> bool:
        return bool(race[Role.POINTS]) and (self.cells is Cells.POINTS or not race[Role.PLACE])

    def races(self) -> list[RaceColumns]:
        """Return the races from left to right, each with the columns that belong to it."""
        # A team's points in each round follow from its drivers'.
        if not self.first(Role.DRIVER) and not self.by_row:
            return []
        order = {column: index for index, column in enumerate(self.roles)}
        races = [
            RaceColumns(
                column,
                Kind.SPRINT if self.roles[column] is Role.SPRINT else Kind.RACE,
                {Role.PLACE: [column]},
            )
            for column in self.having(Role.PLACE, Role.SPRINT)
        ]
        for column in self.having(Role.POINTS, Role.GIVEN_POINTS):
            role = self.roles[column]
            unpaid = [race for race in races if race[Role.PLACE] and not race[role]]
            is_only = self.by_row and not races[1:]
            if race := next(iter(unpaid), None) if is_only else _paid_by(column, unpaid, order):
                race.columns[role] = [column]
            else:
                races.append(
                    RaceColumns(
                        column,
                        Kind.SPRINT if column.heading.sprint else Kind.RACE,
                        {role: [column]},
                    )
                )
        races.sort(key=lambda race: order[race.main])
        for column in self.having(*_BESIDE_A_PLACE, *ADJUSTMENTS):
            role = self.roles[column]
            named = _namesakes(column, races)
            if races and (role in _BESIDE_A_PLACE or self.by_row or column.heading.family or named):
                # Qualifying comes before its race, and all else after it.
                race = _nearest(column, named or races, order, ahead=role is Role.QUALIFYING)
                race.columns.setdefault(role, []).append(column)
        return races


def signed(points: Points, role: Role) -> Points:
    """Return what a bonus or a penalty adds. Clubs write a penalty as 5 or as -5."""
    return min(points, -points) if role is Role.PENALTY else points


def _name(column: Column) -> tuple[str, ...]:
    return tuple(str((numbered_round(text) or [name_key(text)])[0]) for text in column.heading.race)


def _namesakes(column: Column, races: Sequence[RaceColumns]) -> list[RaceColumns]:
    name, sprint = _name(column), column.heading.sprint
    return [r for r in races if name and r.name == name and r.main.heading.sprint == sprint]


def _nearest(
    column: Column,
    races: Sequence[RaceColumns],
    order: Mapping[Column, int],
    *,
    ahead: bool = False,
) -> RaceColumns:
    def distance(race: RaceColumns) -> tuple[bool, int]:
        steps = order[race.main] - order[column]
        return (steps > 0) != ahead, abs(steps)

    return min(races, key=distance)


def _paid_by(
    points: Column, races: Sequence[RaceColumns], order: Mapping[Column, int]
) -> RaceColumns | None:
    """Return the race of the same name, or else one beside the points that has no other name."""
    near = [
        race
        for race in races
        if abs(order[race.main] - order[points]) <= _NEAR and not (race.name and _name(points))
    ]
    found = _namesakes(points, races) or near
    return _nearest(points, found, order) if found else None
