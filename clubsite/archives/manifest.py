"""What an archive says of itself."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from clubsite.archives.shapes import fits
from league.words import Refusal
from league.words import gettext_noop as _

NAME = "manifest.json"
FORMAT = "pitboard-archive"
# Of the container. A change of tables is a migration, and leaves this as it is.
VERSION = 1
SUFFIX = ".pitboard"


class Kind(StrEnum):
    SITE = "site"
    LEAGUE = "league"


@dataclass(frozen=True)
class Part:
    """One table's file."""

    columns: list[str]
    rows: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    kind: str
    release: str
    made_at: str
    # By app.
    migrations: dict[str, list[str]]
    tables: dict[str, Part]

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.tables.values())

    def as_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self), indent=1)


def file_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def read_manifest(text: bytes) -> Manifest:
    try:
        found: Any = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(NAME) from None
    if not isinstance(found, dict) or found.pop("format", None) != FORMAT:
        raise not_an_archive()
    version = found.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        template = _("it was made by a later release of Pitboard. Upgrade this site first.")
        raise Refusal("later_release", template)
    if version != VERSION or not fits(found, Manifest) or found["kind"] not in tuple(Kind):
        raise damaged(NAME)
    parts = {name: Part(**part) for name, part in found.pop("tables").items()}
    return Manifest(**found, tables=parts)


def not_an_archive() -> Refusal:
    return Refusal("not_an_archive", _("this is neither a Pitboard backup nor an exported league."))


def damaged(part: str) -> Refusal:
    template = _("the file is damaged in %(part)s. Use another copy.")
    return Refusal("damaged", template, part=part[:100])
