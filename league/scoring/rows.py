"""One driver in one car in one heat, and the checks that a heat's rows must pass."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from league.names import name_key
from league.scoring.points import Points
from league.words import Refusal
from league.words import gettext_noop as _


class Kind(StrEnum):
    RACE = "race"
    SPRINT = "sprint"


class Status(StrEnum):
    FINISHED = "finished"
    RETIRED = "retired"
    DISQUALIFIED = "disqualified"
    DID_NOT_START = "did_not_start"
    DID_NOT_QUALIFY = "did_not_qualify"


class Side(StrEnum):
    """Which of a season's two tables a competitor is in."""

    DRIVER = "driver"
    TEAM = "team"


CLASSIFIABLE = frozenset({Status.FINISHED, Status.RETIRED})
STARTED = CLASSIFIABLE | {Status.DISQUALIFIED}

_HOW_FAR = {status: rank for rank, status in enumerate(Status)}
_KINDS = frozenset(Kind)

HeatKey = tuple[int, Kind, str]


@dataclass(frozen=True, slots=True)
class Row:
    round: int
    driver: str
    position: int | None = None
    team: str = ""
    status: Status = Status.FINISHED
    kind: Kind = Kind.RACE
    table: str = ""
    pole: bool = False
    fastest_lap: bool = False
    reserve: bool = False
    grid: int | None = None
    laps: int | None = None
    # For history that was only kept as points: they stand in for what the rules would give.
    given_points: Points | None = None
    # Where the row came from: its line in a file, or its key in the database.
    source: int = field(default=0, compare=False)

    @property
    def heat(self) -> HeatKey:
        return self.round, self.kind, name_key(self.table)

    def name(self, side: Side) -> str:
        return self.driver if side is Side.DRIVER else self.team


class RowRefusal(Refusal):
    """A refusal that knows which row to blame."""

    def __init__(self, row: Row, code: str, template: str, /, **arguments: object) -> None:
        super().__init__(code, template, round=row.round, driver=row.driver, **arguments)
        self.row = row


def by_heat(rows: Iterable[Row]) -> dict[HeatKey, list[Row]]:
    heats: defaultdict[HeatKey, list[Row]] = defaultdict(list)
    for row in rows:
        heats[row.heat].append(row)
    return dict(heats)


def finishing_order(row: Row) -> tuple[bool, int, int]:
    """Classified cars first, then the others by how far their day went."""
    return row.position is None, row.position or 0, _HOW_FAR[row.status]


def check_heat(rows: Sequence[Row], *, shared_drives: bool) -> None:
    """Refuse rows that cannot be one heat's result."""
    cars: dict[int, list[Row]] = {}
    starters: set[str] = set()
    for row in rows:
        if (
            row.status not in _HOW_FAR
            or row.kind not in _KINDS
            or (row.position is not None and row.position < 1)
        ):
            template = _("%(driver)s has an unknown status, kind or position in round %(round)s.")
            raise RowRefusal(row, "unknown_value", template)
        if row.position is not None:
            car = cars.setdefault(row.position, [])
            _check_seat(row, car, shared_drives=shared_drives)
            car.append(row)
        if row.status in STARTED and not shared_drives:
            if (driver := name_key(row.driver)) in starters:
                raise RowRefusal(
                    row,
                    "started_twice",
                    _(
                        "%(driver)s starts twice in round %(round)s. Remove one of the two, or "
                        "allow shared drives in the scoring."
                    ),
                )
            starters.add(driver)


def _check_seat(row: Row, car: Sequence[Row], *, shared_drives: bool) -> None:
    if row.status not in CLASSIFIABLE:
        raise RowRefusal(
            row,
            "position_without_finish",
            _(
                "%(driver)s has a position in round %(round)s, but neither finished nor retired. "
                "Clear the position or change the status."
            ),
        )
    if not car:
        return
    if any(name_key(other.driver) == name_key(row.driver) for other in car):
        raise RowRefusal(
            row,
            "row_repeated",
            _("%(driver)s has position %(position)s twice in round %(round)s. Remove one of them."),
            position=row.position,
        )
    if not shared_drives:
        raise RowRefusal(
            row,
            "position_taken",
            _(
                "position %(position)s is given to both %(other)s and %(driver)s in round "
                "%(round)s. Correct one of them, or allow shared drives in the scoring."
            ),
            position=row.position,
            other=car[0].driver,
        )
    if car[0].status != row.status:
        raise RowRefusal(
            row,
            "shared_status",
            _(
                "%(other)s and %(driver)s share a car in round %(round)s, but only one of them "
                "finished. Give them the same status."
            ),
            other=car[0].driver,
        )
