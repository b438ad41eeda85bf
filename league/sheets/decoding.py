"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress

from league import limits
from league.names import tidy
from league.words import Message, Question, Refusal, Unanswered
from league.words import gettext_noop as _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets write where Windows-1252 is not the local encoding.
_REGIONAL = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp932", "gb18030", "cp949")
# Signs that text was read as Windows-1252 and is something else: a run of accents, a symbol
# inside a word, or a capital in the middle of one.
_NOT_WESTERN = re.compile(
    r"[\xa1-\xff]{3}"
    r"|[^\W\d_][‚ƒ„†‡ˆ‰‹˜›‘“”•™¡-¥¦-©¬®¯±-³µ¶¸¹¼-¾×÷][^\W\d_]"
    r"|[a-z][ŠŒŽŸÀ-ÖØ-Þ]|[A-Z]Ž[a-z]"
    r"|(?:^|[\s,;])[‚ƒµ][a-z]|[a-z][‚ƒ]|(?:^|[\t,;])ç[b-z]"
    r"|[A-Za-z][–—][a-z]|[a-z]{2}’(?!s\b)[a-z]|œ(?![ui])"
)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(
            "file_too_large",
            _("the file is past the limit of %(limit)s MB. Split it, or save it as CSV."),
            limit=limits.FILE_BYTES // 1_000_000,
        )


def decode(content: bytes, answers: Mapping[str, str]) -> str:
    encoding = answers.get("encoding") or _wide_encoding(content)
    try:
        text = content.decode(encoding) if encoding else _decode_narrow(content)
    except (ValueError, LookupError):
        template = _("the file cannot be read as %(encoding)s. Save it again as CSV UTF-8.")
        raise Refusal("wrong_encoding", template, encoding=encoding) from None
    return text.removeprefix("\ufeff")


def without_fence(text: str) -> str:
    """Blank the ``` lines of text copied from a chat, keeping the line numbers."""
    return re.sub(r"(?m)^```\w*[ \t]*(?=\r?$)", "", text)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:400]
    for half, other, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if start[half::2].count(0) > len(start) / 4 > 10 * start[other::2].count(0):
            return encoding
    return None


def _decode_narrow(content: bytes) -> str:
    with suppress(UnicodeError):
        return content.decode("utf-8")
    if b"\0\0" in content[:2000] or content.startswith((b"%PDF", b"\xff\xd8\xff")):
        template = _("this is not a spreadsheet or a text file. Use CSV, TSV, xlsx or ods.")
        raise Refusal("not_text", template)
    # Line by line, because rows get added to a UTF-8 file by a program that writes Windows-1252.
    return "".join(_decode_line(line, content) for line in content.splitlines(keepends=True))


def _decode_line(line: bytes, content: bytes) -> str:
    with suppress(UnicodeError):
        return line.decode("utf-8")
    with suppress(UnicodeError):
        if not _NOT_WESTERN.search(text := line.decode("cp1252")):
            return text
    readings: dict[str, str] = {}
    for encoding in _REGIONAL:
        with suppress(UnicodeError):
            content.decode(encoding)
            readings[encoding] = tidy(line.decode(encoding))[:80]
    asked = _("the file is not UTF-8, and its letters can be read in several ways. Which is right?")
    if not readings:
        raise Refusal("unknown_encoding", _("the file is not UTF-8. Save it again as CSV UTF-8."))
    raise Unanswered([Question("encoding", Message("which_encoding", asked), readings)])
