"""The columns of a qualifying sheet, and finding the row that names them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from league.names import plain_words
from league.sheets import headings as results
from league.sheets.cells import vocabulary
from league.sheets.tabs import Line, Tab
from league.words import Message, Question, Refusal, Unanswered, located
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
    FIRST_NAME = auto()


# Each is written without the words that `_FILLERS` takes out.
_COLUMNS = vocabulary(
    {
        Column.RUN: "run, run order, order, running order, ordre, passage, ordre passage, orden, "
        "orden salida, turno",
        Column.FIRST_NAME: "first name, given name, forename, prenom",
        Column.TYRES: "tyres, tyre, tires, tire, compound, pneus, pneu, pneumatiques, gommes, "
        "neumaticos, neumatico, ruedas, gomas",
        Column.ENGINE: "engine, moteur, motor",
        Column.ROLLS: "rolls, roll, dice rolls, die rolls, throws, turns, moves, coups, lancers, "
        "lancers des, lances, jets, jets des, tiradas, tiradas dado, tiradas dados, lanzamientos, "
        "turnos",
        Column.OVERSHOT: "overshot, overshoot, overshoots, cells overshot, overshot cells, cells, "
        "spaces, spaces overshot, sortie, sorties, sortie virage, sorties virage, cases, "
        "cases sortie, cases depassees, casillas, casillas pasadas",
        Column.PENALTIES: "penalties, penalty, pen, pens, penalty rolls, penalites, penalite, "
        "penal, malus, coups penalite, penalizaciones, penalizacion, sanciones, sancion",
        Column.TIME: "time, lap time, stopwatch, timer, temps, temps tour, temps reel, "
        "temps chrono, chrono, chronometre, tiempo, tiempo vuelta, crono, cronometro",
        Column.FAILURE: "failure, failed, fail, status, cause, failure cause, cause failure, "
        "echec, cause echec, incident, statut, etat, fallo, causa, incidente, incidencia, estado",
        Column.ENGINE_ROLLS: "engine rolls, engine roll, engine dice, engine d20, engine d20s, "
        "d20 moteur, des moteur, jets moteur, lancers moteur, tiradas motor, d20 motor",
        Column.DEBRIS_ROLLS: "debris rolls, debris roll, debris dice, debris d20, debris d20s, "
        "d20 debris, des debris, jets debris, lancers debris, tiradas restos, d20 restos",
        Column.MARSHAL: "marshal, marshall, commissaire, commissaire course, comisario",
        Column.TOTAL: "total, temps absolu, tiempo absoluto",
    }
)
# Words that leave a heading's meaning as it is: "Nb de coups", "Tyre type", "Time (mm:ss)".
_FILLERS = re.compile(
    r"number|nombre|numero|num|nbre|nbr|nb|no|n|count|of|de|del|du|d|l|au|in|en|type|tipo"
    r"|points?|pts|puntos|s|secs?|seconde?s|seg|segundos|m|mm|ss|min|hh|cc|0+"
)
# In order of preference: beside a driver, a player is not who ran.
_WHO = (results.Column.DRIVER, results.Column.NAME, results.Column.PLAYER)
_DRIVER = ("racer", "coureur", "concurrent", "corredor", "nompilote", "nombrepiloto")


def column_named(heading: str) -> Column | None:
    if _who(heading):
        return Column.DRIVER
    words = _words(heading)
    if found := _COLUMNS.get("".join(words)):
        return found
    # "Total penalties" are the penalties. "Total rolls" may or may not include them.
    rest = _COLUMNS.get("".join(word for word in words if word != "total"))
    return rest if rest in (Column.PENALTIES, Column.OVERSHOT) else None


def _words(heading: str) -> list[str]:
    return [word for word in plain_words(heading[:60]) if not _FILLERS.fullmatch(word)]


def _who(heading: str) -> results.Column | None:
    if "".join(_words(heading)) in _DRIVER:
        return results.Column.DRIVER
    kind = results.column_named(heading)
    return kind if kind in _WHO else None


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
            asked = Message("which_tab", _("several tabs hold laps. Which is this round's?"))
            raise Unanswered([Question("tab", asked, {name: name for name in (tab.name, *others)})])
    with located(tab.row(line.number)):
        return Header(tab, line, _columns(line))


def _likeness(line: Line) -> tuple[int, int]:
    found = set(filter(None, map(column_named, line.cells)))
    return len(found & {Column.DRIVER, Column.ROLLS}), len(found)


def _columns(line: Line) -> dict[Column, int]:
    kinds = list(map(_who, line.cells))
    who = next((kind for kind in _WHO if kind in kinds), None)
    columns: dict[Column, int] = {}
    for index, cell in enumerate(line.cells):
        column = column_named(cell)
        if column is None or (column is Column.DRIVER and kinds[index] is not who):
            continue
        # Beside "Apellidos", "Nombre" is the first name.
        if kinds.count(results.Column.NAME) > 1 and plain_words(cell) == ["nombre"]:
            column = Column.FIRST_NAME
        if column is Column.FIRST_NAME and who is not results.Column.NAME:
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
