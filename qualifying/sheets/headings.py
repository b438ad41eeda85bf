"""The columns of a qualifying sheet, and finding the row that names them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from league.names import plain_words
from league.sheets import headings as results
from league.sheets.cells import vocabulary
from league.sheets.tabs import Line, Tab
from league.words import Refusal, located
from league.words import gettext_noop as _


class Column(StrEnum):
    RUN = auto()
    DRIVER = auto()
    TYRES = auto()
    ENGINE = auto()
    ROLLS = auto()
    OVERSHOT = auto()
    PENALTIES = auto()
    TIME = auto()
    FAILURE = auto()
    ENGINE_ROLLS = auto()
    DEBRIS_ROLLS = auto()
    MARSHAL = auto()
    TOTAL = auto()


_COLUMNS = vocabulary(
    {
        Column.RUN: "run, run no, run order, order, running order, ordre, passage, "
        "ordre de passage, orden, orden de salida, turno",
        Column.TYRES: "tyres, tyre, tires, tire, pneus, pneu, neumaticos, neumatico, ruedas, gomas",
        Column.ENGINE: "engine, engine points, moteur, points moteur, motor, puntos de motor",
        Column.ROLLS: "rolls, roll, dice rolls, throws, turns, moves, coups, nombre de coups, "
        "nb coups, lancers, lancers de de, lances, tiradas, lanzamientos",
        Column.OVERSHOT: "overshot, overshoot, overshoots, cells overshot, cells, sorties, "
        "sorties de virage, cases, cases depassees, casillas, casillas pasadas",
        Column.PENALTIES: "penalties, penalty, pen, pens, penalites, penalite, penalizaciones, "
        "penalizacion, sanciones",
        Column.TIME: "time, lap time, stopwatch, temps, chrono, chronometre, tiempo, crono, "
        "cronometro",
        Column.FAILURE: "failure, failed, fail, status, echec, incident, statut, fallo, incidente, "
        "estado",
        Column.ENGINE_ROLLS: "engine rolls, engine roll, engine dice, engine d20, engine d20s, "
        "d20 moteur, des moteur, jets moteur, lancers moteur, tiradas motor, tiradas de motor",
        Column.DEBRIS_ROLLS: "debris rolls, debris roll, debris dice, debris d20, debris d20s, "
        "d20 debris, des debris, jets debris, lancers debris, tiradas restos, tiradas de restos",
        Column.MARSHAL: "marshal, commissaire, commissaire de course, comisario",
        Column.TOTAL: "total, temps absolu",
    }
)
_UNITS = {"s", "sec", "secs", "seconds", "m", "mm", "ss", "min", "hh", "cc"}
# In order of preference: beside a driver, a player is not who ran.
_WHO = (results.Column.DRIVER, results.Column.NAME, results.Column.PLAYER)


def column_named(heading: str) -> Column | None:
    if results.column_named(heading) in _WHO:
        return Column.DRIVER
    return _COLUMNS.get("".join(word for word in plain_words(heading[:60]) if word not in _UNITS))


@dataclass(frozen=True)
class Header:
    tab: Tab
    line: Line
    columns: Mapping[Column, int]


def find_header(tabs: Sequence[Tab]) -> Header:
    """The headings of the one tab that has drivers and their rolls."""
    best = [(tab, max(tab.lines[: results.SEARCH_DEPTH], key=_likeness)) for tab in tabs]
    best.sort(key=lambda pair: _likeness(pair[1]), reverse=True)
    tab, line = best[0]
    if others := [other.name for other, its in best[1:] if _likeness(its)[0] == 2]:
        with located(tab.file):
            template = _("both “%(one)s” and “%(other)s” hold laps. Choose one tab.")
            raise Refusal("several_sheets", template, one=tab.name, other=others[0])
    with located(tab.row(line.number)):
        return Header(tab, line, _columns(line))


def _likeness(line: Line) -> tuple[int, int]:
    found = set(filter(None, map(column_named, line.cells)))
    return len(found & {Column.DRIVER, Column.ROLLS}), len(found)


def _columns(line: Line) -> dict[Column, int]:
    kinds = list(map(results.column_named, line.cells))
    who = next((kind for kind in _WHO if kind in kinds), None)
    columns: dict[Column, int] = {}
    for index, cell in enumerate(line.cells):
        column = column_named(cell)
        if column is None or (column is Column.DRIVER and kinds[index] is not who):
            continue
        if column in columns:
            template = _("“%(one)s” and “%(other)s” mean the same. Rename or remove one of them.")
            raise Refusal("heading_twice", template, one=line.cell(columns[column]), other=cell)
        columns[column] = index
    for column in (Column.DRIVER, Column.ROLLS):
        if column not in columns:
            template = _("there is no “%(column)s” column. A sheet needs driver and rolls.")
            raise Refusal("missing_column", template, column=str(column))
    return columns
