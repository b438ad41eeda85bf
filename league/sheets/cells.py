"""What one cell says. Each reader refuses what it does not understand."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from league import limits
from league.names import checked_name, plain_words, tidy
from league.scoring.points import Points, read_points, to_number
from league.scoring.rows import Kind, Status
from league.sheets.headings import numbered_round
from league.words import Refusal
from league.words import gettext_noop as _

T = TypeVar("T")


def vocabulary(words: Mapping[T, str]) -> dict[str, T]:
    return {word.replace(" ", ""): key for key, each in words.items() for word in each.split(", ")}


_STATUSES = vocabulary(
    {
        Status.FINISHED: "finished, finish, classified, running, ok, nc, not classified, termine, "
        "fini, arrive, classe, non classe, terminado, finalizado, clasificado",
        Status.RETIRED: "retired, ret, rtd, r, dnf, did not finish, out, crash, crashed, ab, abd, "
        "aband, abandon, abandonne, elimine, abandono, retirado, eliminado",
        Status.DISQUALIFIED: "disqualified, dsq, dq, disq, disqualifie, descalificado, desc, dsc",
        Status.DID_NOT_START: "did not start, dns, absent, abs, np, non partant, forfait, forf, "
        "ausente, aus, no salio, no presentado",
        Status.DID_NOT_QUALIFY: "did not qualify, dnq, dnpq, nq, non qualifie",
    }
)
_KINDS = vocabulary(
    {
        Kind.RACE: "race, gp, grand prix, course, carrera",
        Kind.SPRINT: "sprint, sprint race, esprint",
    }
)
_MARKS = vocabulary(
    {
        True: "yes, y, x, 1, 1 0, true, oui, o, vrai, si, s, verdadero",
        False: "no, n, 0, 0 0, false, non, faux, falso",
    }
)
_ORDINAL = re.compile(
    r"[p#=]?\s?(\d{1,9})\s?(?:\.?\s?(?:st|nd|rd|th|i?[eè]me|[eè]re|er|re|nde?|ro|do|to|mo|[eèoa°]))?[.=]?"
)
_UNIT = re.compile(r"(?<=[\d½]) ?(?:pts?|points?|ptos?|puntos?)\.?$", re.IGNORECASE)
_WITH_STATUS = re.compile(r"(.+?)\s*\((.+)\)")


def is_blank(text: str) -> bool:
    return text in ("", "-", "--", "\u2013", "\u2014", "/", ".")


def _word(text: str) -> str:
    return "".join(plain_words(text[:60]))


def _look_up(words: Mapping[str, T], text: str, code: str, template: str) -> T:
    if _word(text) not in words:
        raise Refusal(code, template, text=text[:40])
    return words[_word(text)]


def name(text: str) -> str:
    """A driver's or a team's name, which a broken formula is not."""
    if re.fullmatch(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)", text):
        template = _("%(text)s is a spreadsheet error. Mend its formula.")
        raise Refusal("spreadsheet_error", template, text=text)
    return checked_name(text)


def optional_name(text: str) -> str:
    return "" if is_blank(text) else name(text)


def note(text: str) -> str:
    if len(text) > limits.REASON_LENGTH:
        template = _("a reason or note may have at most %(limit)s characters.")
        raise Refusal("reason_too_long", template, limit=limits.REASON_LENGTH)
    return tidy(text)


def unbracketed(text: str) -> str:
    """Brackets mark a dropped result, which the rules work out again."""
    return text.strip("()[] ") if text.startswith(("(", "[")) else text


def is_score(text: str) -> bool:
    """Whether the cell could be a place or points."""
    text = _UNIT.sub("", unbracketed(text))
    is_word = status_word(text) or _ORDINAL.fullmatch(text.lower())
    return bool(is_word) or to_number(text) is not None


def points(text: str) -> Points:
    """A number, perhaps with "pts" behind it."""
    return read_points(_UNIT.sub("", text), signed=True)


def round_number(text: str) -> int:
    if not text:
        raise Refusal("no_round", _("the round is empty. Give its number."))
    number = to_number(text)
    if number is None and (found := numbered_round(unicodedata.normalize("NFKC", text))):
        number = found[0]
    if number is None and (ordinal := _ORDINAL.fullmatch(text.lower())):
        number = int(ordinal[1])
    if not isinstance(number, int) or number < 1:
        template = _("“%(text)s” is not a round. Give its number: 1, 2, 3…")
        raise Refusal("not_a_round", template, text=text[:40])
    if number > limits.ROUNDS:
        template = _("round %(round)s is past the limit of %(limit)s rounds a season.")
        raise Refusal("too_many_rounds", template, round=number, limit=limits.ROUNDS)
    return number


def count(text: str, least: int = 0) -> int | None:
    """A whole number, plain or as 1st, 1er or P1."""
    if is_blank(text):
        return None
    number = to_number(text)
    if number is None and (
        found := _ORDINAL.fullmatch(unicodedata.normalize("NFKC", text).lower())
    ):
        number = int(found[1])
    if not isinstance(number, int) or not least <= number <= limits.WHOLE_NUMBER:
        template = _("“%(text)s” is not a whole number from %(least)s to %(most)s.")
        raise Refusal("not_whole", template, text=text[:40], least=least, most=limits.WHOLE_NUMBER)
    return number


def grid_slot(text: str) -> int | None:
    """A start from the pit lane, written as 0 or PL, has no slot."""
    return None if _word(text) in ("pl", "pit", "pits", "pitlane") else count(text) or None


def status_word(text: str) -> Status | None:
    return _STATUSES.get(_word(text))


@lru_cache(maxsize=1024)
def outcome(text: str) -> tuple[int | None, Status | None]:
    """A position cell: a place, a word such as DNF, or both as in "7 (DNF)"."""
    if word := status_word(text):
        return None, word
    if (both := _WITH_STATUS.fullmatch(text[:60])) and (word := status_word(both[2])):
        text = both[1]
    try:
        return count(text, least=1), word
    except Refusal:
        template = _(
            "“%(text)s” is not a position. Write a number from 1, or DNF, DSQ, DNS or DNQ."
        )
        raise Refusal("not_a_position", template, text=text[:40]) from None


@lru_cache(maxsize=256)
def status(text: str) -> Status | None:
    template = _(
        "“%(text)s” is not a status. Write finished, retired, disqualified, did_not_start or "
        "did_not_qualify."
    )
    return None if is_blank(text) else _look_up(_STATUSES, text, "not_a_status", template)


@lru_cache(maxsize=256)
def kind(text: str) -> Kind:
    template = _("“%(text)s” is not a kind of heat. Write race or sprint.")
    return Kind.RACE if is_blank(text) else _look_up(_KINDS, text, "not_a_kind", template)


@lru_cache(maxsize=256)
def mark(text: str) -> bool:
    if is_blank(text) or text in ("*", "✓", "✔", "✅"):
        return not is_blank(text)
    template = _("“%(text)s” is neither yes nor no. Write yes, or leave the cell empty.")
    return _look_up(_MARKS, text, "not_a_mark", template)
