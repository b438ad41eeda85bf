"""Reads a board's text, and refuses it with the line and the cause."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.boards import track
from engine.boards.bends import read_bends
from engine.boards.board import (
    TRACK_LANES,
    Board,
    Cell,
    Lane,
    PitLane,
    Section,
    canonical,
    crosses_line,
)
from engine.boards.lines import MOST_CELLS, BoardLine, read_lines
from engine.weather import WeatherTable, read_weather_table
from engine.words import Refusal, figure
from engine.words import gettext_noop as _

_ONCE = ("name", "weather", "finish", "grid", "pit")
_ROW = re.compile(r"\s*([LMR])\s*\|", re.IGNORECASE)
_MOST_STOPS = 9
_NAME_LENGTH = 100


@lru_cache(maxsize=16)
def load_board(text: str) -> Board:
    """Read a board from its text, or raise a `BoardError` that names the line."""
    return _Reader(text).board()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, list(read_lines(text))
        self.end = self.lines[-1] if self.lines else BoardLine(1, "")
        self.sections: list[Section] = []
        self.source: dict[Section, BoardLine] = {}
        self.lengths: dict[Section, list[int]] = {}
        self.marks: dict[Cell, str] = {}
        self.once: dict[str, BoardLine] = {}
        self.edits: list[BoardLine] = []
        self.bends: list[BoardLine] = []
        self.cells: dict[str, Cell] = {}
        self.count = 0

    def board(self) -> Board:
        lines = iter(self.lines)
        for line in lines:
            self._take(line, lines)
        self._lay_track()
        finish = self._finish()
        name = " ".join(self.once["name"].words) if "name" in self.once else ""
        return Board(
            name=name[:_NAME_LENGTH],
            text=self.text,
            sections=tuple(self.sections),
            cells=self.cells,
            finish=finish,
            grid=self._grid(),
            pit=self._pit(self.once["pit"]) if "pit" in self.once else None,
            weather=self._weather(),
            bends=read_bends(self.bends, self.sections),
        )

    def _take(self, line: BoardLine, following: Iterator[BoardLine]) -> None:
        match line.keyword:
            case "straight" | "corner":
                self._section(line, following)
            case "link" | "unlink":
                self.edits.append(line)
            case "bend":
                self.bends.append(line)
            case keyword if keyword in _ONCE:
                if first := self.once.get(keyword):
                    template = _("there is a “%(keyword)s” on line %(first)s already.")
                    raise line.error("twice", template, keyword=keyword, first=first.number)
                self.once[keyword] = line
            case keyword:
                template = _(
                    "“%(word)s” is not a keyword. Use name, weather, straight, corner, finish, "
                    "grid, pit, link, unlink or bend."
                )
                raise line.error("unknown_keyword", template, word=keyword[:20])

    def _section(self, line: BoardLine, following: Iterator[BoardLine]) -> None:
        index = len(self.sections)
        if line.keyword != ("straight", "corner")[index % 2]:
            template = _("the loop is broken: straights and corners alternate, from a straight.")
            raise line.error("broken_loop", template)
        section = Section(index, index // 2 + 1)
        self.sections.append(section)
        self.source[section] = line
        if line.keyword == "corner":
            figures = line.settings(("stops", "short", "long"))
            section.stops = line.whole(figures["stops"], most=_MOST_STOPS)
            section.short, section.long = line.whole(figures["short"]), line.whole(figures["long"])
            for lane in TRACK_LANES:
                self._row(section, lane, next(following, line))
            return
        if len(line.words) != len(TRACK_LANES):
            raise line.error("lanes", _("a straight has three figures: left, middle and right."))
        self.lengths[section] = [line.whole(word, most=10**8) for word in line.words]
        self._count(line, sum(self.lengths[section]))

    def _row(self, corner: Section, lane: Lane, line: BoardLine) -> None:
        start = _ROW.match(line.text)
        if not start or start[1].upper() != lane.name:
            template = _("corner %(corner)s needs its row “%(lane)s |” here.")
            raise line.error("row_missing", template, corner=corner.number, lane=lane.name)
        if "\t" in line.text:
            template = _(
                "a corner's row holds a tab, whose width differs between editors. Use spaces, so "
                "that the columns line up."
            )
            raise line.error("tab", template)
        corner.entry += (start.end() - 1,)
        for column, mark in enumerate(line.text[start.end() :], start=start.end()):
            if mark == " ":
                continue
            if mark not in track.SIDEWAYS:
                template = _("“%(mark)s” is not a cell. Use . < > or *.")
                raise line.error("bad_mark", template, mark=mark)
            if any(lane + step not in TRACK_LANES for step in track.SIDEWAYS[mark]):
                template = _("“%(mark)s” in lane %(lane)s points off the track.")
                raise line.error("arrow_off_track", template, mark=mark, lane=lane.name)
            self._count(line, 1)
            self.marks[track.add_cell(corner, lane, column)] = mark
        if not corner.lanes[lane]:
            raise line.error("empty_row", _("the loop is broken: this lane has no cells."))

    def _count(self, line: BoardLine, cells: int) -> None:
        self.count += cells
        if self.count > MOST_CELLS:
            template = _("the board is past the limit of %(limit)s cells.")
            raise line.error("too_large", template, limit=figure(MOST_CELLS))

    def _lay_track(self) -> None:
        sections = self.sections
        if not sections or len(sections) % 2:
            line = self.source[sections[-1]] if sections else self.end
            template = _(
                "the loop is broken: a lap is straights and corners, and ends with a corner."
            )
            raise line.error("broken_loop", template)
        for straight, lanes in self.lengths.items():
            track.lay_straight(straight, lanes, before=sections[straight.index - 1])
        track.join(sections, self.marks)
        self.cells |= {c.name: c for section in sections for lane in section.lanes for c in lane}
        for line in self.edits:
            self._edit_link(line)
        for corner in sections[1::2]:
            lengths = track.route_lengths(corner, sections[corner.index - 1])
            for kind, found in zip(("short", "long"), lengths, strict=True):
                if (written := getattr(corner, kind)) != found:
                    template = _(
                        "corner %(corner)s says %(figure)s=%(written)s. Its rows give %(found)s."
                    )
                    facts = {"corner": corner.number, "figure": kind, "written": written}
                    raise self.source[corner].error("wrong_length", template, found=found, **facts)

    def _named(self, line: BoardLine, names: list[str]) -> tuple[Cell, ...]:
        found: dict[Cell, None] = {}
        for name in names:
            cell = self.cells.get(canonical(name))
            if cell is None or not cell.on_track:
                template = _("the track has no cell %(cell)s.")
                raise line.error("unknown_cell", template, cell=name[:20])
            if cell in found:
                raise line.error("cell_twice", _("%(cell)s is named twice."), cell=cell.name)
            found[cell] = None
        return tuple(found)

    def _edit_link(self, line: BoardLine) -> None:
        if len(line.words) != 2:
            template = _("“%(keyword)s” takes two cells.")
            raise line.error("link_cells", template, keyword=line.keyword)
        one, other = self._named(line, line.words)
        names = {"one": one.name, "other": other.name}
        if line.keyword == "unlink":
            if other not in one.links:
                raise line.error("no_link", _("%(one)s has no arrow to %(other)s."), **names)
            one.links = tuple(cell for cell in one.links if cell is not other)
            if not one.links:
                template = _("the loop is broken: %(one)s leads nowhere.")
                raise line.error("broken_loop", template, **names)
            return
        onward = (other.section.index - one.section.index) % len(self.sections)
        if onward > 1 or (onward == 0 and other.rank <= one.rank):
            template = _("%(other)s is not ahead of %(one)s, in its section or the next.")
            raise line.error("link_backwards", template, **names)
        one.links = tuple(dict.fromkeys((*one.links, other)))

    def _required(self, keyword: str) -> BoardLine:
        if line := self.once.get(keyword):
            return line
        template = _("the board ends with no “%(keyword)s” line.")
        raise self.end.error("missing", template, keyword=keyword)

    def _finish(self) -> tuple[Cell, ...]:
        line, straight = self._required("finish"), self.sections[0]
        finish = tuple(sorted(self._named(line, line.words), key=lambda cell: cell.lane))
        if [(c.section, c.lane) for c in finish] != [(straight, lane) for lane in TRACK_LANES]:
            template = _("the finish is one cell in each lane of the first straight.")
            raise line.error("finish", template)
        cells = [cell for lane in straight.lanes for cell in lane]
        for cell in cells:
            cell.past_line = cell.number >= finish[cell.lane].number
        if any(cell.past_line and not other.past_line for cell in cells for other in cell.links):
            template = _("the line is so askew that a car could cross it twice.")
            raise line.error("finish_askew", template)
        return finish

    def _grid(self) -> tuple[Cell, ...]:
        line = self._required("grid")
        grid = self._named(line, line.words)
        if not grid:
            raise line.error("empty_grid", _("the grid needs at least one cell."))
        if past := next((c for c in grid if c.section.index == 0 and c.past_line), None):
            raise line.error("grid_past_line", _("%(cell)s is past the line."), cell=past.name)
        return grid

    def _pit(self, line: BoardLine) -> PitLane:
        figures, straight = line.settings(("cells", "in", "out", "line", "boxes")), self.sections[0]
        length = line.whole(figures["cells"], most=10**8)
        self._count(line, length)
        entries, exits = (self._named(line, figures[key].split(",")) for key in ("in", "out"))
        cells = [Cell(f"p{n}", straight, Lane.PIT, n, n) for n in range(1, length + 1)]
        first_past = line.whole(figures["line"], most=length)
        for cell, following in zip(cells, [*cells[1:], None], strict=True):
            cell.past_line = cell.number >= first_past
            cell.links, cell.ahead = (following,) if following else exits, following
        numbers = self._box_numbers(line, figures["boxes"], length)
        self._count(line, len(numbers))
        boxes = {n: Cell(f"b{n}", straight, Lane.BOX, n, n) for n in numbers}
        for n, box in boxes.items():
            box.past_line, box.links = n >= first_past, (cells[n - 1],)
        last = self.sections[-1]
        if any(c.section is not last and c.past_line for c in entries):
            template = _("the pit lane must begin between the last straight and the line.")
            raise line.error("pit_in", template)
        if any(c.section.index > 1 or not c.past_line or crosses_line(cells[-1], c) for c in exits):
            template = _("the pit lane must end between the line and the second straight.")
            raise line.error("pit_out", template)
        for entry in entries:
            entry.turn_off = cells[0]
        self.cells |= {cell.name: cell for cell in (*cells, *boxes.values())}
        return PitLane(tuple(cells), boxes, entries, exits)

    def _box_numbers(self, line: BoardLine, text: str, length: int) -> list[int]:
        numbers: set[int] = set()
        for part in text.replace("\u2013", "-").split(","):
            first, dash, last = part.partition("-")
            least = line.whole(first, most=length)
            numbers |= set(range(least, line.whole(last if dash else first, least, length) + 1))
        return sorted(numbers)

    def _weather(self) -> WeatherTable | None:
        if not (line := self.once.get("weather")):
            return None
        try:
            return read_weather_table(" ".join(line.words))
        except Refusal as refusal:
            message = refusal.message
            raise line.error(message.code, message.template, **message.arguments) from None
