"""Takes a column's heading apart, into what the column holds and which race it is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from league.sheets import dates
from league.sheets.vocabulary import (
    SPRINT,
    WORDS,
    Hint,
    Meaning,
    Role,
    meaning_of,
    numbered_round,
    squeezed,
)

# The headings of the two columns that cells such as "1/10" are split into.
HALVES = ("a/", "/b")

_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z][a-z])|[^\W\d_]+|\d+")
_COUNTED = re.compile(r"[^\W\d]+\W*\d{1,3}|\d{1,3}\W+[^\W\d]+")
_PRECEDENCE: list[Meaning] = [*dict.fromkeys(WORDS.values())]
_PUNCTUATION = " _.,:/()-\u2013\u2014"
# Over several columns, these say only that rounds follow.
_BANNERS = (Role.IGNORED, Role.ROUND, Role.EVENT, Role.CIRCUIT, Role.DATE, Role.SEASON, Hint.RACE)
_LONGEST_CODE = 3


@dataclass(frozen=True)
class Heading:
    meaning: Meaning | None = None
    # False if the meaning may be chance: "PL" is also Poland, and "Market Place" a circuit.
    firm: bool = True
    # What is left to name the race, a line of headings at a time.
    race: tuple[str, ...] = ()
    # The part that comes again with each round, such as "Pts".
    family: str = ""
    sprint: bool = False

    @cached_property
    def is_numbered(self) -> bool:
        return any(map(numbered_round, self.race))

    @cached_property
    def names_a_round(self) -> bool:
        """Say whether it has a round's number or date, as no other column would."""
        return self.is_numbered or any(map(dates.looks_like_a_date, self.race))

    @cached_property
    def number(self) -> int:
        texts = (text for text in self.race if not dates.looks_like_a_date(text))
        return next(filter(None, map(numbered_round, texts)), (0, ""))[0]


def read_headings(columns: Sequence[Sequence[str]]) -> list[Heading]:
    """Read a table's headings together, since what repeats among them tells what it is."""
    lines = [list(dict.fromkeys(text[:120] for text in each if text)) for each in columns]
    # In any language, "Kisa 1, Kisa 2, Kisa 3" are numbered rounds.
    unknown = [each[-1] for each in lines if each and not meaning_of(each[-1])]
    counted = [text for text in unknown if _COUNTED.fullmatch(text) and not numbered_round(text)]
    if (
        counts_up(counted)
        and 2 * len(counted) > len(unknown)
        and not _without_role_words(counted[0])[1]
    ):
        lines = [[re.sub(r"\D", "", t) if t in counted else t for t in each] for each in lines]
    whole = Counter(text for each in lines for text in each)
    words = Counter(word for each in lines for word in {*_words(" ".join(each))})
    return [
        _heading(own, family, whole, words)
        for own, family in zip(lines, _families(lines), strict=True)
    ]


def counts_up(texts: Sequence[str]) -> bool:
    """Say whether these are one word with 1, 2, 3 and so on beside it."""
    found = [re.findall(r"\d+", text) for text in texts if _COUNTED.fullmatch(text)]
    words = {re.sub(r"[\d\W]", "", text) for text in texts}
    return (
        bool(found[1:]) and len(words) == 1 and found == [[str(n + 1)] for n in range(len(texts))]
    )


def _heading(lines: list[str], family: str, whole: Counter[str], words: Counter[str]) -> Heading:
    if lines[1:] and (joined := meaning_of(" ".join(lines))):
        return Heading(joined)
    meanings: list[Meaning] = []
    race: list[str] = []
    firm, sprint = True, False
    for text in lines:
        if meaning := meaning_of(text):
            if meaning not in _BANNERS or (text == lines[-1] and not any(race)) or text == family:
                meanings.append(meaning)
            firm = len(squeezed(text)) > _LONGEST_CODE or whole[text] > 1
            continue
        rest, found = _without_role_words(text)
        recurs = any(words[word] > 1 for word in _words(text) if not word.isdecimal())
        if SPRINT.search(rest) and (recurs or SPRINT.fullmatch(rest) or numbered_round(rest)):
            rest, sprint = SPRINT.sub("", rest), True
        meanings += found
        firm = firm and (recurs or not found)
        # Of "Harbour Kw" and "Quarry Kw", the race is what differs.
        if family and not numbered_round(family) and (text == family or not found):
            rest = re.sub(
                rf"(?<![^\W\d]){re.escape(family)}(?![^\W\d])", "", rest, flags=re.IGNORECASE
            )
        race.append(" ".join(rest.split()).strip(_PUNCTUATION))
    meaning = min(meanings, key=_precedence, default=None)
    return Heading(meaning, firm, tuple(filter(None, race)), family, sprint)


def _precedence(meaning: Meaning) -> int:
    return _PRECEDENCE.index(meaning) if meaning in _PRECEDENCE else len(_PRECEDENCE)


def _words(text: str) -> list[str]:
    return list(map(squeezed, _WORD.findall(text)))


def _without_role_words(text: str) -> tuple[str, list[Meaning]]:
    found = []

    def taken(word: re.Match[str]) -> str:
        meaning = WORDS.get(squeezed(word[0]))
        is_a_number_word = meaning is Hint.RACE and re.match(r"\W*\d", text[word.end() :])
        # "Harbour Circuit" names a race, and "circuit_name" a column.
        names_a_race = meaning is Role.CIRCUIT and "name" not in text.lower()
        if not meaning or is_a_number_word or names_a_race:
            return word[0]
        found.append(meaning)
        return ""

    return _WORD.sub(taken, text), found


def _families(columns: Sequence[Sequence[str]]) -> list[str]:
    """Return for each column the heading, or word of one, that comes at even steps."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    lasts = ["".join(own[-1:]) for own in columns]
    rests = ["" if meaning_of(text) else (numbered_round(text) or (0, text))[1] for text in lasts]
    parts = [[text, *_WORD.findall(rest)] for text, rest in zip(lasts, rests, strict=True)]
    for index, own in enumerate(parts):
        for part in dict.fromkeys(own):
            places[part].append(index)

    def repeats(part: str) -> bool:
        steps = {later - earlier for earlier, later in pairwise(places[part])}
        is_even = len(steps) == 1 and 1 < min(steps) < 7 and not part.isdecimal()
        # A circuit that is visited twice may be alone in one heading and not in the other.
        return part in HALVES or (is_even and len({lasts[n] == part for n in places[part]}) == 1)

    return [next(filter(repeats, own), "") for own in parts]
