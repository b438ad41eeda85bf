"""Lets `backup` and `export_league` write over an earlier copy of the same thing, and no more."""

from collections.abc import Callable
from pathlib import Path

from clubsite.archives.lineage import Lineage
from clubsite.archives.manifest import Kind
from clubsite.archives.reading import Archive
from clubsite.archives.saving import check_is_a_file
from league.management.replacing import check_replaceable
from league.models import League
from league.words import Refusal

_UNREAD = {"later_release": "a later release made it"}


def check_backup_may_replace(path: Path, *, force: bool) -> None:
    def objection(archive: Archive) -> str:
        if archive.manifest.kind != Kind.SITE:
            return "it is a league's export"
        lineage = Lineage(archive)
        if not lineage.is_of_this_site:
            return "it is another site's"
        if lineage.leagues and not League.objects.exists():
            return "it holds leagues, and the database has none"
        return "it holds changes that this site lacks" if lineage.is_later else ""

    _check(path, "an earlier backup of this site", objection, force=force)


def check_export_may_replace(path: Path, league: League, *, force: bool) -> None:
    def objection(archive: Archive) -> str:
        if archive.manifest.kind != Kind.LEAGUE:
            return "it is a backup of a whole site"
        lineage = Lineage(archive)
        if lineage.leagues.keys() != {league.public_id}:
            return "it holds another league"
        return "it holds changes that this site lacks" if lineage.is_later else ""

    _check(path, f"an earlier export of {league.name}", objection, force=force)


def _check(path: Path, what: str, objection: Callable[[Archive], str], *, force: bool) -> None:
    check_is_a_file(path)
    if force or not path.exists():
        return
    try:
        with path.open("rb") as file:
            cause = objection(Archive(file))
    except Refusal as refusal:
        cause = _UNREAD.get(refusal.code, "it is not a whole Pitboard archive")
    check_replaceable(
        path, what=f"{what}: {cause}", is_earlier_copy=lambda _: not cause, force=force
    )
