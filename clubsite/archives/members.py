"""Finds an archive's files in a zip that someone may have unpacked, opened and packed again."""

import codecs
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from clubsite.archives import manifest
from league.words import Refusal
from league.words import gettext_noop as _

_ENCRYPTED = 0x1
# More count as rows, so that a file of nothing else is refused at once.
_MOST_BLANK_LINES = 10


def own_members(found: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return the archive's files by their original names, whatever folder now encloses them."""
    # Windows PowerShell writes backslashes, and macOS a hidden twin of each file.
    named = {PurePosixPath(each.filename.replace("\\", "/")): each for each in found.infolist()}
    files = {path: each for path, each in named.items() if not path.name.startswith(".")}
    tops = [path.parent for path in files if path.name == manifest.NAME]
    if not tops and any(path.suffix == manifest.SUFFIX for path in files):
        template = _("this is a zip with a .pitboard file inside. Unzip it, and use that file.")
        raise Refusal("zipped_twice", template)
    if len(tops) != 1:
        raise manifest.not_an_archive()
    if any(each.flag_bits & _ENCRYPTED for each in files.values()):
        template = _("this zip has a password. Unzip it, and zip it again without one.")
        raise Refusal("has_password", template)
    (top,) = tops
    tables = {
        manifest.file_of(path.stem): each
        for path, each in files.items()
        if path == top / manifest.file_of(path.stem)
    }
    return tables | {manifest.NAME: files[top / manifest.NAME]}


def as_written(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the lines without the byte-order mark and line endings that an editor may add."""
    blanks = 0
    for line in lines:
        row = line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
        blanks += not row
        if row or blanks > _MOST_BLANK_LINES:
            yield row + b"\n"
