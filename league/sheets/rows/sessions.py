"""What the words in a column of kinds mean: "Feature", "Sprint", "Race 2" or "Practice"."""

import re
from collections import defaultdict
from collections.abc import Mapping

from league.names import name_key, plain_words
from league.scoring.rows import Kind
from league.sheets.cells.marks import KINDS, LEFT_OUT, Marks
from league.sheets.vocabulary import SPRINT, WORDS, Hint, Role, meaning_of, numbered_round
from league.words import Message

# A round, and the word for one of its sessions.
Session = tuple[object, str]

_NO_RACE = re.compile(
    r"practice|\btest|warm ?up|training|libres|entrenamientos?|fp\d|shootout", re.IGNORECASE
)


def read_sessions(
    places: Mapping[Session, Message], marks: Marks
) -> dict[Session, tuple[Kind, str] | None]:
    """Return each session's kind, with a label if its round has two races. Practice has none."""
    kinds = {session: _kind(session[1]) for session in places}
    may_be_races = _by_round({s for s, kind in kinds.items() if kind in (None, Kind.RACE)})
    for session, place in places.items():
        # A round's only race is its race, whatever it is called.
        if kinds[session] is None:
            is_alone = len(may_be_races[session[0]]) == 1
            kinds[session] = Kind.RACE if is_alone else marks.meaning(session[1], KINDS, place)
    races = _by_round({s for s, kind in kinds.items() if kind == Kind.RACE and s[1]})

    def read(session: Session, kind: str | None) -> tuple[Kind, str] | None:
        if kind == Kind.SPRINT:
            return Kind.SPRINT, ""
        return None if kind == LEFT_OUT else (Kind.RACE, session[1] * (len(races[session[0]]) > 1))

    return {session: read(session, kind) for session, kind in kinds.items()}


def _by_round(sessions: set[Session]) -> defaultdict[object, set[str]]:
    words = defaultdict(set)
    for round_, word in sessions:
        words[round_].add(name_key(word))
    return words


def _kind(text: str) -> str | None:
    meanings = {meaning_of(text), *map(WORDS.get, plain_words(text))}
    if Role.QUALIFYING in meanings or _NO_RACE.search(text):
        return LEFT_OUT
    if SPRINT.search(text):
        return Kind.SPRINT
    is_final = name_key(text).startswith("final")
    return (
        Kind.RACE if not text or Hint.RACE in meanings or numbered_round(text) or is_final else None
    )
