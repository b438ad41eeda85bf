"""From .po to .mo. The build hook runs this file too, so it imports nothing of ours."""

import os
from pathlib import Path

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def sources(folder: Path = LOCALE) -> dict[str, Path]:
    """Return the path of each language's catalogue."""
    return {path.parts[-3]: path for path in sorted(folder.glob("*/LC_MESSAGES/django.po"))}


def compile_catalogue(source: Path) -> None:
    # Imported late: it is slow, and most starts have nothing to compile.
    from babel.messages import mofile, pofile  # noqa: PLC0415

    with source.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    # Written whole and then moved, so that another process never reads half of it.
    draft = source.with_suffix(f".{os.getpid()}.mo")
    with draft.open("wb") as file:
        mofile.write_mo(file, catalogue)
    draft.replace(source.with_suffix(".mo"))


def compile_changed(folder: Path = LOCALE) -> None:
    for source in sources(folder).values():
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns < source.stat().st_mtime_ns:
            compile_catalogue(source)
