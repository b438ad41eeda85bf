"""Reads a table, once its layout is known, into rows, totals and rulings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from league.scoring.points import Points
from league.scoring.rows import STARTED, Kind, Row, Side, by_heat
from league.scoring.rules import Effect, Rules, Ruling, Total
from league.sheets import cells
from league.sheets.cells.figures import Mark, is_blank
from league.sheets.cells.marks import Marks
from league.sheets.cells.outcomes import Outcomes
from league.sheets.checks.totals import scale_paid
from league.sheets.layouts import Layout
from league.sheets.roles.readings import ADJUSTMENTS, Race
from league.sheets.rows.labels import Labels
from league.sheets.rows.names_in_cells import as_rows
from league.sheets.rows.rounds_across import heats_across
from league.sheets.rows.rounds_down import RoundsDown, rounds_down
from league.sheets.rows.running_totals import RUNNING, as_gains, running_totals
from league.sheets.rows.totals import read_totals
from league.sheets.sheet import Sheet, check_drivers
from league.sheets.tables.columns import Column, filled_down
from league.sheets.vocabulary import Role
from league.words import Message, Refusal, located
from league.words import gettext_noop as _

_SCORES = (
    Role.PLACE,
    Role.SPRINT,
    Role.POINTS,
    Role.GIVEN_POINTS,
    Role.STATUS,
    Role.TOTAL,
    *ADJUSTMENTS,
)
_LABELS = (Role.SIMULATED, Role.PROVISIONAL, Role.RESULT_NOTE)
_FIELDS = {Role.QUALIFYING: "grid", Role.PLACE: "position"}


def read_table(
    layout: Layout, first: int, answers: Mapping[str, str], rules: Rules, marks: Marks
) -> Sheet:
    """Return what a table holds. Rounds with no numbers count from `first`."""
    return _Reader(layout, marks).read(first, answers, rules)


class _Reader:
    def __init__(self, layout: Layout, marks: Marks) -> None:
        table, reading = layout.table, layout.reading
        self.notes = [*table.notes, *unused_columns(reading.having(Role.IGNORED))]
        self.by_row, self.marks = layout.by_row, marks
        if layout.has_names_in_cells:
            table, reading = as_rows(table, reading)
        self.side = Side.DRIVER if reading.first(Role.DRIVER) else Side.TEAM
        # A line with nothing to score is a spare row or a remark. A car's own row needs only a name.
        telling = reading.having(*_SCORES, *[Role.DRIVER] * self.by_row)
        lines = [
            n
            for n, own in enumerate(zip(*(c.cells for c in telling), strict=True))
            if not all(map(is_blank, own))
        ]
        if len(lines) < table.height:
            table = table.only(lines)
            reading = replace(
                reading, roles=dict(zip(table.columns, reading.roles.values(), strict=True))
            )
        if running := running_totals(reading):
            table, reading = as_gains(table, reading, running)
            self.notes.append(RUNNING)
        self.table, self.reading, self.outcomes = table, reading, Outcomes(table, marks)
        # A team's points in each round follow from its drivers'.
        self.races = reading.races() if self.side is Side.DRIVER else []
        self.marked: set[Mark] = set()

    def read(self, first: int, answers: Mapping[str, str], rules: Rules) -> Sheet:
        table, reading = self.table, self.reading
        self._check_width()
        check_drivers(table.tab, zip(table.columns[0].rows, self.names, strict=True))
        with_heats = self._down(first, answers) if self.by_row else self._across(first, answers)
        rows = [
            row
            for race, heats in zip(self.races, with_heats, strict=True)
            for row in self._rows(race, heats)
        ]
        rows.sort(key=lambda row: row.source)
        who = [
            Total(self.side, name, 0, team=team)
            for name, team in zip(self.names, self.teams, strict=True)
        ]
        self.notes += self._notes()
        return Sheet(
            table.tab,
            rows if reading.first(Role.GIVEN_POINTS) else self._raced(rows),
            {number: event for heats in with_heats for number, event in heats.events.items()},
            [] if self.by_row else read_totals(table, who, reading),
            self._columns(),
            self.notes,
            all(heats.numbered for heats in with_heats),
            self._labels(),
            list(self._rulings(with_heats)),
            self._own_rules(rules),
            frozenset(
                () if self.by_row else (t for t, n in Counter(self.teams).items() if n == 1 and t)
            ),
        )

    @cached_property
    def names(self) -> list[str]:
        column = self.reading.having(Role.DRIVER if self.side is Side.DRIVER else Role.TEAM)[0]
        texts, team = list(column.cells), self.reading.first(Role.TEAM)
        if first := self.reading.first(Role.FIRST_NAME):
            texts = [" ".join(filter(None, pair)) for pair in zip(first.cells, texts, strict=True)]
        # A driver who changed teams has a second line, with the name merged down.
        for line in range(1, len(texts)) if team and not self.by_row else ():
            clashes = any(
                r.main.figures[line].number and r.main.figures[line - 1].number for r in self.races
            )
            if texts[line] in ("", '"', "〃") and team and team.cells[line] and not clashes:
                texts[line] = texts[line - 1]
        return self.table.read(replace(column, cells=texts), cells.name)

    @cached_property
    def teams(self) -> list[str]:
        column, driver = self.reading.first(Role.TEAM), self.reading.first(Role.DRIVER)
        if not (column and driver):
            return [""] * self.table.height
        is_on_the_left = (column.number or 0) < (driver.number or 0)
        if (
            not self.by_row
            and is_on_the_left
            and "" in column.cells
            and column.values
            and not column.has_repeats
        ):
            column = replace(column, cells=filled_down(column.cells))
            self.notes.append(
                Message("teams_filled", _("a driver with no team was put in the team above."))
            )
        return self.table.read(column, cells.optional_name)

    def _down(self, first: int, answers: Mapping[str, str]) -> list[RoundsDown]:
        heats = rounds_down(self.table, self.reading, first, answers, self.marks)
        self.notes += heats.notes
        if None in heats.kinds:
            self.notes.append(
                Message("sessions_left_out", _("rows of qualifying or practice were left out."))
            )
        kinds = Counter(race.kind for race in self.races)
        return [
            replace(
                heats,
                kinds=[
                    kind and (race.kind if race.kind is Kind.SPRINT else kind)
                    for kind in heats.kinds
                ],
                tables=[f"{own} {race.main.label}".strip() for own in heats.tables]
                if kinds[race.kind] > 1
                else heats.tables,
            )
            for race in self.races
        ]

    def _across(self, first: int, answers: Mapping[str, str]) -> list[RoundsDown]:
        with located(self.table.tab.row(self.table.row)):
            heats, numbered = heats_across(self.races, first, answers)
        if heats and not numbered:
            template = _("these columns were taken as the rounds: %(headings)s.")
            headings = ", ".join(race.main.label for race in self.races)
            self.notes.append(Message("round_columns", template, headings=headings))
        height, tables = (
            self.table.height,
            self.table.read(self.reading.first(Role.TABLE), cells.optional_name),
        )
        if self.reading.first(Role.TABLE):
            tables = filled_down(tables)
        return [
            RoundsDown(
                [heat.round] * height,
                [race.kind] * height,
                [f"{own} {heat.table}".strip() for own in tables],
                {heat.round: heat.event},
                numbered,
            )
            for race, heat in zip(self.races, heats, strict=True)
        ]

    def _rows(self, race: Race, heats: RoundsDown) -> Iterator[Row]:
        table = self.table
        outcomes = self.outcomes.of(race, by_points=self.reading.by_points(race))
        self.marked |= {mark for marks in {each.marks for each in outcomes} for mark in marks}
        grid, laps = (
            table.read(race[Role.QUALIFYING], cells.grid_slot),
            table.read(race[Role.LAPS], cells.count),
        )
        poles, fastest = (self._ticks(race[role], heats) for role in (Role.POLE, Role.FASTEST_LAP))
        reserves = table.read(self.reading.first(Role.RESERVE), cells.tick)
        is_a_car = self.by_row and not self.races[1:]
        for line, outcome in enumerate(outcomes):
            if (kind := heats.kinds[line]) and (outcome.is_written or is_a_car):
                yield Row(
                    round=heats.rounds[line],
                    driver=self.names[line],
                    position=outcome.position,
                    team=self.teams[line],
                    status=outcome.status,
                    kind=kind,
                    table=heats.tables[line],
                    pole=poles[line]
                    or Mark.POLE in outcome.marks
                    or (grid[line] == 1 and not self.by_row),
                    fastest_lap=fastest[line] or Mark.FASTEST_LAP in outcome.marks,
                    reserve=bool(reserves[line]),
                    grid=grid[line],
                    laps=laps[line],
                    given_points=outcome.points,
                    source=race.main.rows[line],
                )

    def _ticks(self, column: Column | None, heats: RoundsDown) -> list[bool]:
        """Read a column of ticks, of the name of whoever earned one, or of each car's best time."""
        if column is None or not column.holds_times:
            names = set(self.names) if column else set()
            ticks = self.table.read(
                column, lambda text: text if text in names else cells.tick(text)
            )
            return [tick in (True, name) for tick, name in zip(ticks, self.names, strict=True)]
        times = [cells.seconds(text) for text in column.cells]
        keys = list(zip(heats.rounds, heats.kinds, heats.tables, strict=True))
        best = {
            key: time
            for time, key in sorted(zip(times, keys, strict=True), key=lambda p: -p[0])
            if time
        }
        return [time == best.get(key) for time, key in zip(times, keys, strict=True)]

    def _raced(self, rows: Sequence[Row]) -> list[Row]:
        """Leave out the rounds in which nobody has anything, as formulas show those still to come."""

        def took_part(row: Row) -> bool:
            is_zero = row.given_points == 0 and not row.position and row.status == "finished"
            return not is_zero and (
                row.status in STARTED or (self.by_row and row.given_points is None)
            )

        unraced = {key for key, own in by_heat(rows).items() if not any(map(took_part, own))}
        if unraced:
            template = _(
                "nobody has a result in these rounds, so they are not raced yet: %(rounds)s."
            )
            numbers = ", ".join(map(str, sorted({key[0] for key in unraced})))
            self.notes.append(Message("unraced_rounds", template, rounds=numbers))
        return [row for row in rows if row.heat not in unraced] if unraced else list(rows)

    def _rulings(self, with_heats: Sequence[RoundsDown]) -> Iterator[Ruling]:
        sums: defaultdict[tuple[str, int | None, Role], Points] = defaultdict(int)
        for column in self.reading.having(*ADJUSTMENTS):
            role = self.reading.roles[column]
            owners = (
                h
                for r, h in zip(self.races, with_heats, strict=True)
                if column in r.columns.get(role, ())
            )
            heats = next(owners, None)
            for line, points in enumerate(self.table.read(column, cells.points)):
                key = self.names[line], heats and heats.rounds[line], role
                sums[key] += -abs(points or 0) if role is Role.PENALTY else points or 0
        for (name, number, role), points in sums.items():
            if points:
                yield Ruling(Effect.ADJUST, self.side, name, number or None, points, role)

    def _columns(self) -> frozenset[str]:
        """Return the fields of a row that the table has a say about."""
        roles = set(self.reading.roles.values()) - (
            {Role.TEAM} if self.side is Side.TEAM else set()
        )
        roles |= {Role.POLE} if Role.QUALIFYING in roles and not self.by_row else set()
        return frozenset(_FIELDS.get(role, str(role)) for role in roles) | self.marked

    def _labels(self) -> dict[int, Labels]:
        if not self.reading.having(*_LABELS):
            return {}
        simulated, provisional = (
            self.table.read(self.reading.first(role), cells.tick) for role in _LABELS[:2]
        )
        notes = self.table.read(self.reading.first(Role.RESULT_NOTE), cells.note)
        lines = zip(
            self.table.columns[0].rows, map(Labels, simulated, provisional, notes), strict=True
        )
        return {row: labels for row, labels in lines if labels != Labels()}

    def _own_rules(self, rules: Rules) -> Rules | None:
        by_places = [race for race in self.races if not self.reading.by_points(race)]
        if scale := scale_paid(by_places, rules):
            return Rules(scale)
        return None if self.reading.rules is rules else self.reading.rules

    def _notes(self) -> Iterator[Message]:
        if reasons := list(self.outcomes.reasons):
            template = _(
                "these words stand beside no place, and were taken as retirements: %(words)s."
            )
            yield Message(
                "retirement_words", template, words=", ".join(w[:40] for w in reasons[:20])
            )
        if Mark.FOOTNOTE in self.marked:
            yield Message("footnotes", _("footnote marks, as in 1² or 1*, were left out."))

    def _check_width(self) -> None:
        """Refuse a stray comma, which pushes the cells after it into the wrong columns."""
        for column in self.table.columns if not self.table.tab.name else ():
            lines = [
                n
                for n, text in enumerate(column.cells)
                if text and (self.by_row or text.isdecimal())
            ]
            if (
                column.past_the_headings
                and lines
                and (self.by_row or len(lines) < self.table.height)
            ):
                with located(self.table.tab.row(column.rows[lines[0]])):
                    raise row_too_long(column.cells[lines[0]])


def row_too_long(text: str) -> Refusal:
    template = _(
        "“%(text)s” stands past the last heading. Give its column a heading, or put quotation "
        "marks round any name or figure that holds a comma."
    )
    return Refusal("row_too_long", template, text=text[:40])


def unused_columns(columns: Sequence[Column]) -> list[Message]:
    """Return a note of the columns that hold something and are not read."""
    unused = dict.fromkeys(column.label for column in columns if column.values and column.number)
    template = _("these columns were not used: %(headings)s.")
    return (
        [Message("unused_columns", template, headings=", ".join([*unused][:20]))] if unused else []
    )
