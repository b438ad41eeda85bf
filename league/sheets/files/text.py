"""Bytes to text."""

import re
from collections.abc import Iterable
from itertools import islice

from league import limits
from league.sheets.files.tabs import TabRow
from league.words import Message, Refusal
from league.words import gettext_noop as _

WINDOWS = "cp1252"
# A sheet has too little text to tell other code pages from these, so a longer list garbles names.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WINDOWS)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(
            "file_too_large",
            _("the file is past the limit of %(limit)s MB. Split it, or save it as CSV."),
            limit=limits.FILE_BYTES // 1_000_000,
        )


def encoding_of(content: bytes) -> str:
    import chardet  # noqa: PLC0415 - the process that reads a workbook has no use for it

    found = chardet.detect(
        content, include_encodings=_DETECTED, max_bytes=limits.FILE_BYTES, compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode(content: bytes, encoding: str = "") -> str:
    encoding = encoding or encoding_of(content)
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (ValueError, LookupError):
        template = _(
            "this is not a spreadsheet, and cannot be read as text in %(encoding)s. Save it as "
            "xlsx, ods or CSV UTF-8."
        )
        raise Refusal("not_text", template, encoding=encoding[:40]) from None


def code_page_note(lines: Iterable[TabRow], encoding: str) -> list[Message]:
    """Return a note of the accented names in a file whose encoding was a guess."""
    accented = dict.fromkeys(c[:40] for line in lines for c in line.cells if not c.isascii())
    template = _(
        "it was read as %(encoding)s, which gives %(names)s. If those letters are wrong, choose "
        "another encoding in the review, or with --encoding."
    )
    names = ", ".join(islice(accented, 12))
    name = "Windows-1252" if encoding == WINDOWS else encoding
    return [Message("code_page", template, encoding=name, names=names)] if accented else []


def without_fence(text: str) -> str:
    """Blank the ``` and [code] lines of text from a chat or a forum, keeping the line numbers."""
    return re.sub(r"(?mi)^```\w*[ \t]*(?=\r?$)|^\[code\]|\[/code\][ \t]*(?=\r?$)", "", text)
