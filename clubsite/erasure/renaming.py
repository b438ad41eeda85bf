"""Swaps names inside text and stored documents."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any


class Renaming:
    """A swap of whole names, in any case. "Ana Ruiz", if spared, is safe from one of "Ana"."""

    def __init__(self, changes: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        wanted = _any_of(changes)
        kept = {name: None for name in spared if wanted.search(name)}
        outcomes: dict[str, str | None] = {**changes, **kept}
        # Of two that differ only in case, the one that is spared wins.
        names = sorted(outcomes, key=lambda name: (-len(name), name not in kept))
        self._pattern, self._outcomes = _any_of(names), [outcomes[name] for name in names]

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._outcome, text)

    def whole(self, text: str) -> str:
        """Rename the text only if it is nothing but a name."""
        return self(text) if self._pattern.fullmatch(text) else text

    def _outcome(self, match: re.Match[str]) -> str:
        assert match.lastindex is not None, "each name is a group"
        return self._outcomes[match.lastindex - 1] or match[0]


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    # Messages for Discord have a backslash before each sign that could be markup.
    groups = ("".join(rf"\\?{re.escape(sign)}" for sign in name) for name in names)
    either = "|".join(f"({group})" for group in groups) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def rewritten(document: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    """Return a copy of a JSON document, with `change(key, text)` in place of each text."""
    match document:
        case dict():
            return {name: rewritten(value, change, name) for name, value in document.items()}
        case list():
            return [rewritten(value, change, key) for value in document]
        case str():
            return change(key, document)
    return document
