"""What one cell of a qualifying sheet says, in English, French or Spanish."""

import re

from engine.dice import checked_d20
from engine.laps import Failure
from engine.tyres import Tyres
from league import limits
from league.names import plain_words
from league.scoring.points import to_number
from league.scoring.rows import Status
from league.sheets.cells.figures import is_blank, status_word
from league.sheets.vocabulary import squeezed, vocabulary
from league.words import Refusal
from league.words import gettext_noop as _

STOPPED = (Status.RETIRED, Status.DISQUALIFIED)

_TYRES = vocabulary(
    {
        Tyres.HARD: "hard, hards, h, d, dur, durs, dure, dures, duro, duros, dura, duras",
        Tyres.SOFT: "soft, softs, s, t, b, tendre, tendres, mou, mous, blando, blandos, blanda, "
        "blandas",
        Tyres.WET: "wet, wets, w, p, rain, pluie, lluvia, mojado, mojados, agua",
    }
)
_TYRE_NOUNS = re.compile(r"t[yi]res?|pneus?|gommes?|neumaticos?|ruedas?|gomas?|de")
_FAILURES = vocabulary(
    {
        Failure.CRASH: "crash, crashed, accident, sortie, sortie de piste, accidente, choque, "
        "sortie de route, salida de pista",
        Failure.PROCEDURE: "procedure, foul, faute, faute de procedure, procedimiento, falta, "
        "dsq, dq, disqualified, disqualifie, descalificado",
        Failure.ABANDONED: "abandoned, abandon, abandonne, ab, abd, abandono, abandonado, gave up, "
        "dnf, retired, ret",
        Failure.ENGINE: "engine, engine failure, blown engine, engine blown, moteur, casse moteur, "
        "moteur casse, motor, rotura de motor, motor roto",
        Failure.DEBRIS: "debris, handling, tenue de route, restos, escombros",
    }
)
_NOTHING = {"none", "no", "non", "ok", "na", "aucun", "aucune", "ninguno", "false", "faux", "falso"}
_NO_FAILURE = re.compile(
    r"0+|valid[eoa]?|complete?d?|done|finished|fini|termine|ras|terminado|completad[oa]|finalizado"
)
_UNIT = re.compile(
    r"(?<=\d) ?(?:rolls?|coups?|lancers?|tiradas?|cells?|cases?|casillas?|pts?|points?|puntos?)$",
    re.IGNORECASE,
)


def is_empty(text: str) -> bool:
    return is_blank(text) or "".join(plain_words(text[:20])) in _NOTHING


def did_not_run(text: str) -> bool:
    words = "".join(plain_words(text[:20]))
    return status_word(text) is Status.DID_NOT_START or words in ("dnr", "didnotrun", "nolap")


def whole(text: str, least: int = 0) -> int | None:
    if is_empty(text):
        return None
    number = to_number(_UNIT.sub("", text))
    if not isinstance(number, int) or not least <= number <= limits.WHOLE_NUMBER:
        template = _("“%(text)s” is not a whole number from %(least)s to %(most)s.")
        raise Refusal("not_whole", template, text=text[:40], least=least, most=limits.WHOLE_NUMBER)
    return number


def tyres(text: str) -> Tyres | None:
    if is_empty(text):
        return None
    words = (word for word in plain_words(text[:40]) if not _TYRE_NOUNS.fullmatch(word))
    if found := _TYRES.get("".join(words)):
        return found
    template = _("“%(text)s” is not a kind of tyre. Write hard, soft or wet.")
    raise Refusal("not_tyres", template, text=text[:40])


def failure_word(text: str) -> Failure | None:
    return _FAILURES.get("".join(plain_words(text[:40])))


def mentioned_failure(text: str) -> Failure | None:
    """Return the cause in a remark such as "crashed at turn 2"."""
    return failure_word(text) or next(filter(None, map(failure_word, plain_words(text)[:20])), None)


def is_a_good_lap(text: str) -> bool:
    return bool(_NO_FAILURE.fullmatch(squeezed(text)))


def failure(text: str) -> Failure | None:
    """Read a cause of failure. A column headed "status" also says when nothing went wrong."""
    if is_a_good_lap(text):
        return None
    if is_empty(text) or failure_word(text):
        return failure_word(text)
    if status_word(text) in STOPPED:
        return Failure.ABANDONED
    template = _(
        "“%(text)s” is not a cause of failure. Write crash, procedure, abandoned, engine or debris."
    )
    raise Refusal("not_a_failure", template, text=text[:40])


def dice(text: str) -> tuple[int, ...]:
    """Read d20s with spaces or the usual marks between them. No die shows 0, so that is none."""
    if is_empty(text) or re.fullmatch(r"0(?:[.,]0+)?", text):
        return ()
    # A spreadsheet may have written a single die as 4.0 or 4,00.
    faces = re.split(r"[\s,;/+|]+|(?<=\d)-", re.sub(r"^(\d+)[.,]0+$", r"\1", text).strip(" ,;"))
    faces = list(filter(None, faces))
    if len(faces) > limits.LAP_DICE or not all(f.isdecimal() and len(f) < 5 for f in faces):
        template = _("“%(text)s” is not a list of up to %(limit)s d20s. Write them as 7 15 2.")
        raise Refusal("not_dice", template, text=text[:40], limit=limits.LAP_DICE)
    return tuple(checked_d20(int(face)) for face in faces)
