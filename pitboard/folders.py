"""Where things are, in a checkout and in an installed copy alike."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "fixtures").is_dir()


def fixtures_folder() -> Path:
    return (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "fixtures"


def data_folder() -> Path:
    if chosen := os.environ.get("PITBOARD_DATA"):
        return Path(chosen).expanduser().resolve()
    if IN_CHECKOUT:
        return _PACKAGE.parent / "data"
    return platformdirs.user_data_path("pitboard", appauthor=False)


def make_data_folder() -> Path:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key() -> str:
    """Return the site's own key, which is made on first use."""
    path = make_data_folder() / "secret-key"
    if not path.exists():
        # Written whole and then moved, so that another process never reads half of it.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text(encoding="ascii").strip()
