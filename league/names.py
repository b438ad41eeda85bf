"""When two spellings are one name, and when they are close enough to ask."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import product

from league import limits
from league.words import Refusal
from league.words import gettext_noop as _

# Terminal colours, control characters, and invisible marks that ride along with pasted text.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----")
_WORD = re.compile(r"[^\W_]+")
# In shorter words, one changed letter more often makes another name than a slip.
_SHORTEST_MISTYPED_WORD = 5


def tidy(text: str) -> str:
    """Return the text on one line, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def checked_name(text: str) -> str:
    """Return a name tidied, and refuse one that is empty or too long."""
    name = tidy(text)
    if not name:
        raise Refusal("name_empty", _("the name is empty."))
    if len(name) > limits.NAME_LENGTH:
        template = _("“%(start)s…” is longer than the limit of %(limit)s characters. Shorten it.")
        raise Refusal("name_too_long", template, start=name[:30], limit=limits.NAME_LENGTH)
    return name


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return the key that spellings of one name share: case and spacing are left out."""
    return tidy(unicodedata.normalize("NFKC", name).casefold()).translate(_PLAIN_PUNCTUATION)


def plain_words(text: str) -> list[str]:
    """Return the words of a text in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _WORD.findall(letters)


class Lookalikes:
    """Finds names that may be another spelling of one: an accent, an initial, a word or a slip."""

    def __init__(self, names: Iterable[str] = (), *, teams: bool = False) -> None:
        self._by_shape: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        # Dana is not Dina, but Lynx and Lnyx are one team.
        self._shortest = _SHORTEST_MISTYPED_WORD - teams
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for offered, _sought in _shapes(name, self._shortest):
            self._by_shape[offered].append(name)

    def of(self, name: str) -> list[str]:
        shapes = _shapes(name, self._shortest)
        found = {other for _offered, sought in shapes for other in self._by_shape.get(sought, ())}
        return sorted(other for other in found if name_key(other) != name_key(name))


def seen_apart(one: Set[object], other: Set[object], *, teams: bool) -> bool:
    """Say whether the heats that two lookalikes were in show that they are two."""
    shared = len(one & other)
    # A slip in one of a team's cars puts both spellings in that heat.
    return shared > 1 or (shared == 1 and (not teams or one == other))


def _shapes(name: str, shortest: int) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Yield each shape that this name has, with the shape that a lookalike would have."""
    words = plain_words(name)
    if not words:
        return
    yield (joined := ("joined", "".join(words))), joined
    yield (reordered := ("reordered", *sorted(words))), reordered
    # A middle name or a second surname, of one word or of two such as "de Luna".
    yield ("shorter", *words), ("longer", *words)
    for start, size in product(range(1, min(len(words), 6)), (1, 2)):
        kept, extra = (*words[:start], *words[start + size :]), words[start : start + size]
        if kept[1:] and all(map(str.isalpha, extra)):
            yield ("longer", *kept), ("shorter", *kept)
    for index, word in enumerate(words):
        if not word.isalpha():
            continue
        rest = (*words[:index], "", *words[index + 1 :])
        if len(words) > 1:
            initial, full = ("initial", word[0], *rest), ("full", word[0], *rest)
            yield (initial, full) if len(word) == 1 else (full, initial)
        if len(word) >= shortest:
            # Two words one slip apart share a form with at most one letter left out.
            for form in {word, *(word[:n] + word[n + 1 :] for n in range(1, len(word)))}:
                yield (slip := ("slip", form, *rest)), slip
