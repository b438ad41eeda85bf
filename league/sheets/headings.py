"""What a column's heading means, in English, French and Spanish."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache

from league.names import plain_words
from league.sheets.tabs import Line, Tab
from league.words import Refusal, located
from league.words import gettext_noop as _

# How many rows of titles may stand above the headings.
SEARCH_DEPTH = 30


class Column(StrEnum):
    ROUND = auto()
    EVENT = auto()
    KIND = auto()
    DATE = auto()
    DRIVER = auto()
    TEAM = auto()
    POSITION = auto()
    STATUS = auto()
    GRID = auto()
    POLE = auto()
    FASTEST_LAP = auto()
    TABLE = auto()
    RESERVE = auto()
    LAPS = auto()
    GIVEN_POINTS = auto()
    SIMULATED = auto()
    PROVISIONAL = auto()
    RESULT_NOTE = auto()
    # The rest are not columns of a results file.
    TOTAL = auto()
    POINTS = auto()
    PLAYER = auto()
    NAME = auto()
    RACE = auto()
    RESULT = auto()
    OTHER = auto()


_HEADINGS = {
    Column.ROUND: "round, rnd, rd, round no, round number, race no, race number, "
    "manche, no manche, n manche, journee, ronda, jornada, manga",
    Column.EVENT: "event, event name, round name, race name, circuit, track, "
    "evenement, circuito, evento",
    Column.RACE: "race, gp, grand prix, course, epreuve, carrera, gran premio, prueba",
    Column.KIND: "kind, type, race type, session, tipo",
    Column.DATE: "date, race date, fecha",
    Column.DRIVER: "driver, drivers, driver name, pilot, pilote, pilotes, nom du pilote, piloto, "
    "pilotos, nombre del piloto, conductor",
    Column.PLAYER: "player, players, owner, joueur, joueurs, jugador, jugadores",
    Column.NAME: "name, last name, surname, nom, nom de famille, nombre, apellido, apellidos",
    Column.TEAM: "team, teams, team name, constructor, constructors, ecurie, ecuries, equipe, "
    "equipes, constructeur, constructeurs, equipo, equipos, escuderia, escuderias",
    Column.POSITION: "position, pos, place, pl, finishing position, finish position, "
    "final position, rank, rang, classement, clt, posicion, puesto, lugar, clasificacion",
    Column.RESULT: "result, finish, resultat, arrivee, resultado, llegada",
    Column.STATUS: "status, statut, etat, estado",
    Column.GRID: "grid, grid position, start, starting position, grille, depart, parrilla, salida",
    Column.POLE: "pole, pole position",
    Column.FASTEST_LAP: "fastest lap, fl, meilleur tour, vuelta rapida",
    Column.TABLE: "table, mesa",
    Column.RESERVE: "reserve, substitute, remplacant, reserviste, reserva, suplente",
    Column.LAPS: "laps, laps completed, tours, vueltas",
    Column.GIVEN_POINTS: "given points",
    Column.SIMULATED: "simulated, simule, simulee, simulado, simulada",
    Column.PROVISIONAL: "provisional, provisoire",
    Column.RESULT_NOTE: "result note",
    Column.TOTAL: "total, tot, totals, total points, total pts, points total, totaux, "
    "total des points, total puntos, total de puntos, puntos totales",
    Column.POINTS: "points, pts, point, score, puntos, ptos",
    Column.OTHER: "no, n, num, number, car, wins, podiums, poles, starts, races, rounds, "
    "gap, diff, average, avg, best, worst, dropped, drop, gross, bonus, penalty, penalties, pen, "
    "notes, note, comment, comments, country, nat, email, age, played, games, participations, "
    "victoires, courses, manches, ecart, moyenne, penalite, penalites, malus, "
    "remarques, commentaire, pays, voiture, joues, jouees, "
    "victorias, podios, carreras, diferencia, media, promedio, descartes, penalizacion, sancion, "
    "notas, observaciones, pais, coche, edad, jugadas, participaciones",
}
_COLUMNS = {
    heading.replace(" ", ""): column
    for column, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
_BY_FIRST_WORD = {
    **dict.fromkeys(("total", "cumul", "net", "somme", "sum", "suma", "acumulado"), Column.TOTAL),
    **dict.fromkeys(("worst", "best", "car", "numero", "dorsal", "dropped", "bonus"), Column.OTHER),
}
_NUMBERED = re.compile(
    r"(?:(?:round|race|rnd|rd|gp|manche|course|[ée]preuve|ronda|carrera|jornada|[rmcj])"
    r"[\s._]*(?:n[°ºo]\.?\s*)?)?#?(\d{1,3})(?:[.,]0+)?(?:[\s.:)\-\u2013]+([^\d\s.:)\-\u2013].*)?)?",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def column_named(heading: str) -> Column | None:
    if heading in ("#", "+/-"):
        return Column.OTHER
    words = plain_words(heading[:60])
    return _COLUMNS.get("".join(words)) or _BY_FIRST_WORD.get(words[0] if words else "")


def numbered_round(text: str) -> tuple[int, str] | None:
    """The number and name in 3, R3, Manche 3 or "3 - Harbour"."""
    found = _NUMBERED.fullmatch(text)
    return (int(found[1]), found[2] or "") if found else None


@dataclass(frozen=True)
class Header:
    line: Line
    columns: Mapping[Column, int]

    def first(self, *wanted: Column) -> int | None:
        return next((self.columns[column] for column in wanted if column in self.columns), None)

    @property
    def driver(self) -> int | None:
        return self.first(Column.DRIVER, Column.NAME, Column.PLAYER)

    @cached_property
    def total(self) -> int | None:
        # "Pts" beside every round is no total.
        repeated = sum(column_named(cell) is Column.POINTS for cell in self.line.cells) > 1
        return self.first(Column.TOTAL) if repeated else self.first(Column.TOTAL, Column.POINTS)

    @property
    def heads_its_names(self) -> bool:
        return bool(self.line.cell(self.driver) or Column.TEAM in self.columns)

    @property
    def promises_results(self) -> bool:
        scores = self.first(Column.POSITION, Column.RESULT, Column.TOTAL, Column.POINTS)
        has_rounds = any(numbered_round(cell) for cell in self.line.cells)
        return scores is not None or has_rounds or len(self.unknown) > 2

    @property
    def unknown(self) -> list[int]:
        return [n for n, cell in enumerate(self.line.cells) if cell and not column_named(cell)]


def as_header(line: Line) -> Header | None:
    """The line as a table's headings, if it says whose rows follow and something about them."""
    columns: dict[Column, int] = {}
    for index, cell in enumerate(line.cells):
        if column := column_named(cell):
            columns.setdefault(column, index)
    rounds = [n for n, cell in enumerate(line.cells) if numbered_round(cell)]
    named = columns.keys() & {Column.DRIVER, Column.NAME, Column.PLAYER, Column.TEAM}
    if named and sum(map(bool, line.cells)) > 1:
        return Header(line, columns)
    # A table with rounds across often leaves the cell above the names empty.
    blank = [n for n, cell in enumerate(line.cells) if not cell]
    if blank and Column.ROUND not in columns and (len(rounds) > 1 or Column.TOTAL in columns):
        across = [n for n, cell in enumerate(line.cells) if cell and not column_named(cell)]
        before = [n for n in blank if n < min(across, default=0)]
        return Header(line, columns | {Column.NAME: before[-1]}) if before else None
    return Header(line, columns) if {Column.ROUND, Column.POSITION} <= columns.keys() else None


def find_header(tab: Tab) -> Header | None:
    """The likeliest line of headings near the top."""
    found = filter(None, map(as_header, tab.lines[:SEARCH_DEPTH]))
    header = next(found, None)
    # A title such as "Team, Harbour Club" can pass for headings. The real ones follow closely.
    if header and (len(header.columns) == 1 or not header.heads_its_names):
        close = (h for h in found if h.line.number <= header.line.number + 3)
        header = next((h for h in close if h.line.cell(h.driver)), header)
    return header


def check_unique(tab: Tab, header: Header, used: set[int]) -> None:
    """Refuse a second column that means the same as one in use: either could be the right one."""
    for index, cell in enumerate(header.line.cells):
        first = header.columns.get(column_named(cell) or Column.OTHER)
        if column_named(cell) and first in used and first != index:
            with located(tab.row(header.line.number)):
                raise Refusal(
                    "heading_twice",
                    _("“%(one)s” and “%(other)s” mean the same. Rename or remove one of them."),
                    one=header.line.cell(first),
                    other=cell,
                )
