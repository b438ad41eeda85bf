"""Whether the page in hand is being written into a static copy, where no server will answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# What pages take for the site's address meanwhile. The copy replaces it wherever it lands.
HOST = "static-copy.invalid"
ORIGIN = f"https://{HOST}"

_copying = ContextVar("copying", default=False)


def is_static_copy() -> bool:
    return _copying.get()


@contextmanager
def as_static_copy() -> Iterator[None]:
    token = _copying.set(True)
    try:
        yield
    finally:
        _copying.reset(token)
