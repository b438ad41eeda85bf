"""Keeps tables on disk between runs. They can always be worked out again, so nothing here fails."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray

MOST_FILES = 64
_DIGEST_BYTES = hashlib.sha256().digest_size
Table = NDArray[np.uint16]


def folder() -> Path:
    chosen = os.environ.get("PITBOARD_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("pitboard", appauthor=False)


def cached(name: str, shape: tuple[int, ...], compute: Callable[[], Table]) -> Table:
    key = hashlib.sha256(_source_digest() + name.encode(errors="replace")).digest()
    path = folder() / f"{key.hex()[:32]}.turns"
    with suppress(OSError, ValueError):
        content = memoryview(path.read_bytes())
        if content[:_DIGEST_BYTES] == _digest(key, content[_DIGEST_BYTES:]):
            return np.frombuffer(content[_DIGEST_BYTES:], np.uint16).reshape(shape)
    table = compute()
    with suppress(OSError):
        _write(path, _digest(key, table.data), table)
    return table


def _digest(key: bytes, content: memoryview) -> bytes:
    digest = hashlib.sha256(key)
    digest.update(content)
    return digest.digest()


@cache
def _source_digest() -> bytes:
    """Hash the engine's own source, so that any change to it invalidates the cache."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def _write(path: Path, digest: bytes, table: Table) -> None:
    """Write a table atomically, since several processes may be at it, and evict the oldest."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".turns", delete=False) as temporary:
        temporary.writelines((digest, table.data))
    Path(temporary.name).replace(path)
    for old in sorted(path.parent.glob("*.turns"), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink()
