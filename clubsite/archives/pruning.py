"""Removes old backups, but never those that a site would need after losing its data."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clubsite.archives import contents
from clubsite.archives.reading import Archive
from league.words import Refusal


class _Holdings(NamedTuple):
    leagues: frozenset[str]
    rows: int

    def outweighs(self, newer: "_Holdings") -> bool:
        """Tell whether `newer` lost much of this. An emptied site soon has some rows again."""
        all_gone = bool(self.leagues) and self.leagues.isdisjoint(newer.leagues)
        return all_gone or self.rows > 2 * newer.rows


def remove_superseded(old: Iterable[Path], *, newest: Path) -> list[Path]:
    """Delete old backups, and return those spared because the newest has lost what they hold."""
    now, spared = _holdings(newest), []
    for path in old:
        if _is_needed(path, now):
            spared.append(path)
        else:
            path.unlink(missing_ok=True)
    return spared


def _is_needed(path: Path, now: _Holdings) -> bool:
    try:
        return _holdings(path).outweighs(now)
    except FileNotFoundError:
        return False
    except Refusal as refusal:
        # A damaged copy is of no use, but a later release's may be.
        return refusal.code == "later_release"


def _holdings(path: Path) -> _Holdings:
    with path.open("rb") as file:
        archive = Archive(file)
        leagues = archive.rows(archive.schema.tables[contents.LEAGUE])
        return _Holdings(frozenset(row["public_id"] for row in leagues), archive.manifest.rows)
