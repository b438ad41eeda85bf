"""One grammar for a place or points with its marks, such as 1², 3P, 10A or "+1 Lap"."""

import re
import unicodedata
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from league.names import plain_words
from league.scoring.points import Points, to_number
from league.scoring.rows import Status
from league.sheets.vocabulary import squeezed, vocabulary


class Mark(StrEnum):
    POLE = auto()
    FASTEST_LAP = auto()
    # In a dead heat.
    LEVEL = auto()
    FOOTNOTE = auto()
    # Written as only a place is, or as only points are.
    ORDINAL = auto()
    UNIT = auto()


class Figure(NamedTuple):
    number: Points | None = None
    status: Status | None = None
    marks: frozenset[Mark] = frozenset()
    # What was not understood.
    unknown: str = ""

    @property
    def is_figure(self) -> bool:
        """Say whether the cell is a result, even one with a strange mark, and not a word."""
        has_value = self.number is not None or self.status is not None
        return has_value and not (self.unknown and re.search(r"[^\W\d]{3}", self.unknown))

    def with_mark(self, mark: Status | Mark) -> "Figure":
        if isinstance(mark, Status):
            return self._replace(status=mark)
        return self._replace(marks=self.marks | {mark})


STATUSES = vocabulary(
    {
        Status.FINISHED: "finished, finish, classified, running, lapped, ok, nc, not classified, "
        "termine, fini, arrive, classe, non classe, terminado, finalizado, clasificado, im ziel",
        Status.RETIRED: "retired, ret, rtd, r, dnf, did not finish, out, crash, crashed, "
        "crashed out, a, ab, abd, aband, abandon, abandonne, elimine, abandono, retirado, "
        "eliminado, ausfall, ausgefallen, ausgeschieden, rit, ritirato, uitgevallen, accident, "
        "collision, spun off, engine, gearbox, brakes, suspension, moteur, motor",
        Status.DISQUALIFIED: "disqualified, dsq, dq, disq, dnq dsq, excluded, excl, black flag, "
        "disqualifie, exclu, declasse, descalificado, excluido, desc, des, dsc, disqualifiziert, "
        "squalificato, sq, desclassificado, gediskwalificeerd",
        Status.DID_NOT_START: "did not start, dns, dna, dnc, dnp, wd, wth, withdrawn, withdrew, "
        "ex, absent, abs, no show, np, non partant, forfait, forf, excuse, exc, ausente, aus, "
        "away, ill, sick, dne, malade, enfermo, krank, entsch, entschuldigt, "
        "no salio, no presentado, nicht gestartet, fehlt, assente, afwezig",
        Status.DID_NOT_QUALIFY: "did not qualify, dnq, dnpq, nq, non qualifie",
    }
)
_MARKS = vocabulary(
    {
        Mark.POLE: "p, pp, pole",
        Mark.FASTEST_LAP: "f, fl, mt, vr",
        Mark.LEVEL: "t, tie, tied, ex, exaequo, exæquo, ea",
        Mark.UNIT: "pt, pts, point, points, pto, ptos, punto, puntos, pkt, punkte, punti",
    }
)
_SIGNS: dict[str, Status | Mark] = {"†": Status.RETIRED, "=": Mark.LEVEL, "‡": Mark.FOOTNOTE}
_MEDALS = str.maketrans({"🥇": "1st", "🥈": "2nd", "🥉": "3rd"})
_BLANKS = frozenset(("", "-", "--", "---", "\u2013", "\u2014", "/", ".", "·", "\\N"))
_ABSENCES = frozenset(("x", "\u00d7", "✗", "✘", "❌", "n/a", "na", "n.a.", "n/d"))
_FOOTNOTE = re.compile(r"\^\[\w*\]|(?<=.)\[\w{1,3}\]|\^\d[\d,]*|[⁰¹²³⁴-⁹]+|\*+")
_NUMBER = re.compile(
    r"(?P<before>(?:[p#=t]|pos)\.? ?)?(?P<number>[-+\u2212]?\d{1,9}(?:[.,]\d{1,9})?)"
    # A capital A is for "abandon", and a small one ends a Spanish ordinal.
    r"(?P<ordinal>\.? ?(?:st|nd|rd|th|i?[eè]me|[eè]re|er|re|nde?|ro|do|to|mo|[eèo°]|(?-i:a))"
    r"(?![^\W\dPF])|\.(?!\d))?(?P<rest>.*)",
    re.IGNORECASE,
)
# Most languages have it from Latin.
_DISQUALIFIED = re.compile(
    r"(?:z?d[eiy])?s[kq][uvw]ali[a-z]{2,9}|d[ei]scalifi[a-z]{1,7}|дисквал\w{0,11}"
)
_BEHIND = re.compile(
    r"\+ ?\d+(?:[:.,'][\d:.,]+ ?s?| ?[^\W\d]+\.?)|\d+ laps?(?: down)?", re.IGNORECASE
)


def is_blank(text: str) -> bool:
    return text in _BLANKS


def status_word(text: str) -> Status | None:
    word = squeezed(text)
    return STATUSES.get(word) or (Status.DISQUALIFIED if _DISQUALIFIED.fullmatch(word) else None)


@lru_cache(maxsize=8192)
def figure(text: str) -> Figure:
    """Read any cell. What the grammar does not know is left in `unknown`."""
    if (number := to_number(text) if text.isascii() or "½" in text else None) is not None:
        return Figure(number)
    bare, footnotes = _FOOTNOTE.subn("", text[:80].translate(_MEDALS))
    # Brackets mark a dropped result, which the rules work out again.
    bare = unicodedata.normalize("NFKC", bare).replace("^", "").strip().removeprefix("(")
    found = _figure(bare.strip("[] ").removesuffix(")") if "(" not in bare else bare)
    return found.with_mark(Mark.FOOTNOTE) if footnotes else found


def _figure(text: str) -> Figure:
    if is_blank(text):
        return Figure()
    if (number := to_number(text.replace("1\u20442", ".5"))) is not None:
        return Figure(number)
    if text.lower() in _ABSENCES:
        return Figure(status=Status.DID_NOT_START)
    if status := status_word(text):
        return Figure(status=status)
    if found := _NUMBER.fullmatch(text):
        before = (found["before"] or "").lower()
        marks = {Mark.ORDINAL} if before or found["ordinal"] else set()
        marks |= {Mark.LEVEL} if before.startswith(("=", "t")) else set()
        read = _marked(Figure(to_number(found["number"]), marks=frozenset(marks)), found["rest"])
        return Figure(status=Status.FINISHED) if read.unknown and _BEHIND.fullmatch(text) else read
    # "Ret (gearbox)", "DNF engine" or "RetP", but not a driver called Crash Smith.
    word = re.match(r"[A-Z][a-z]+(?=[PF]+$)|[A-Z]{2,}\b|[^\W\d]{2,}(?! ?[A-Z][a-z]|\w)", text)
    if word and (status := status_word(word[0])) and status is not Status.FINISHED:
        return _marked(Figure(), text[word.end() :])._replace(status=status, unknown="")
    if _BEHIND.fullmatch(text):
        return Figure(status=Status.FINISHED)
    return Figure(marks=frozenset({Mark.LEVEL})) if text == "=" else Figure(unknown=text)


def _marked(read: Figure, rest: str) -> Figure:
    for sign, mark in _SIGNS.items():
        if sign in rest:
            read, rest = read.with_mark(mark), rest.replace(sign, "")
    # "3-4" is two cars that share those places.
    if (last := re.fullmatch(r" ?[-\u2013] ?(\d{1,3})\.?", rest)) and 0 < int(last[1]) - (
        read.number or 0
    ) < 4:
        return read.with_mark(Mark.LEVEL)
    if re.search(r"\d", rest):
        return read._replace(unknown=rest.strip())
    unknown = re.findall(r"[^\w\s().,/+-]", rest)
    is_one_word = squeezed(rest) in _MARKS or status_word(rest)
    for word in [squeezed(rest)] if is_one_word else plain_words(rest):
        if known := _MARKS.get(word) or status_word(word):
            read = read.with_mark(known)
        elif re.fullmatch("pfl?|fl?p", word):
            read = read.with_mark(Mark.POLE).with_mark(Mark.FASTEST_LAP)
        else:
            unknown.append(word)
    return read._replace(unknown=" ".join(unknown))
