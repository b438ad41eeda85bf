"""What a translation must keep from its English."""

import re
from collections.abc import Iterator, Sequence

_PLACEHOLDER = re.compile(r"%\(\w+\)[-.\d]*[sdfr]|%[-.\d]*[sdfr]|\{\w*(?:![rs])?\}")
_MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;|`[^`]*`")
_NO_BREAK = "\N{NO-BREAK SPACE}"
_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


def faults(english: Sequence[str], translated: Sequence[str]) -> Iterator[str]:
    if len(translated) != len(english):
        yield f"it needs {len(english)} form(s), and has {len(translated)}"
        return
    for source, text in zip(english, translated, strict=True):
        given, needed = _placeholders(text), _placeholders(source)
        # French says "0 point", so a singular may show a number that only the plural did.
        if given not in (needed, _placeholders(english[-1])):
            yield f"its placeholders are {given}, not {needed}"
        if _bare_percent(text) and not _bare_percent(source):
            yield "a percent sign must be written %%"
        if sorted(_MARKUP.findall(text)) != sorted(_MARKUP.findall(source)):
            yield "its markup differs from the English"
        # Templates trust a translation, even inside an attribute.
        elif added := set('"<>') & set(_MARKUP.sub("", text)) - set(_MARKUP.sub("", source)):
            yield f"it adds {' '.join(sorted(added))}, which a page would take for markup"


def typeset(text: str, language: str) -> str:
    """Put in French apostrophes and no-break spaces, so that nobody has to type them."""
    if language != "fr":
        return text
    text = re.sub(r"(?<=\w)'(?=[\w%«<{])", _APOSTROPHE, text)
    return re.sub(r"(?<=«) | (?=[:;?!»]|%%)", _NO_BREAK, text)


def _placeholders(text: str) -> list[str]:
    found = _PLACEHOLDER.findall(text.replace("%%", ""))
    unnamed = [each for each in found if each[0] == "%" and each[1] != "("]
    return unnamed + sorted(set(found) - set(unnamed))


def _bare_percent(text: str) -> bool:
    return "%" in _PLACEHOLDER.sub("", text.replace("%%", ""))
