"""Recognises a league's static copy on disk."""

import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from clubsite.public.feeds.identity import lasting_id
from clubsite.website.copying.packing import CONTENTS
from league.models import League

_FEED = "feeds/results.atom"


def is_copy_of(league: League, path: Path) -> bool:
    """Return whether the folder or zip is a copy whose feed has this league's id, or its name.

    The id outlasts a renaming, and the name outlasts importing the league into a new database.
    """
    if path.is_dir():
        return _is_copy_of(league, path)
    try:
        with zipfile.ZipFile(path) as archive:
            # A zip is replaced whole, so whatever was added to it would be lost.
            root = zipfile.Path(archive)
            files = {name for name in archive.namelist() if not name.endswith("/")}
            return _is_copy_of(league, root) and files <= {CONTENTS, *_listed(root)}
    except zipfile.BadZipFile:
        return False


def _is_copy_of(league: League, root: Path | zipfile.Path) -> bool:
    if not (root / CONTENTS).exists():
        return False
    # A copy that was cut short may not have got as far as its feed.
    if not (root / _FEED).exists():
        return True
    feed = (root / _FEED).read_bytes().decode(errors="replace")
    marks = lasting_id("results", league.public_id), f"<name>{escape(league.name)}</name>"
    return any(mark in feed for mark in marks)


def _listed(root: zipfile.Path) -> list[str]:
    return (root / CONTENTS).read_bytes().decode(errors="replace").splitlines()
