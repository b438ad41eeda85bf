"""Checks JSON against the annotations of the dataclass that it is to become."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from engine.words import Refusal
from engine.words import gettext_noop as _

T = TypeVar("T")
_LARGEST = 10**6


class RecordError(Refusal):
    """A record that cannot be read, or that breaks the rules. `event` counts from 1."""

    event: int | None = None


def wrong(place: str) -> RecordError:
    template = _("“%(place)s” is missing, or is not what belongs there.")
    return RecordError("bad_value", template, place=place)


def checked(value: object, kind: Any, place: str) -> Any:
    """Return the value as `kind` has it: a list becomes a tuple, and a word an enum member."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType and NoneType in arguments:
        return None if value is None else checked(value, arguments[0], place)
    if origin is tuple and isinstance(value, list | tuple):
        kinds = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        if len(kinds) == len(value):
            return tuple(checked(each, its, place) for each, its in zip(value, kinds, strict=True))
    elif origin is Literal and isinstance(value, str) and value in arguments:
        return value
    elif isinstance(kind, type) and issubclass(kind, StrEnum):
        if isinstance(value, str) and value in set(kind):
            return kind(value)
    elif type(value) is kind and not (isinstance(value, int) and abs(value) > _LARGEST):
        # Half of a surrogate pair is legal in JSON, but cannot be printed or stored.
        return value.encode(errors="replace").decode() if isinstance(value, str) else value
    raise wrong(place)


def build(make: Callable[..., T], document: object, place: str) -> T:
    """Build a dataclass from its checked fields. One that has a default may be left out."""
    if not isinstance(document, Mapping):
        raise wrong(place)
    given = ((name, kind) for name, kind, required in _fields(make) if required or name in document)
    return make(**{n: checked(document.get(n), kind, f"{place}.{n}") for n, kind in given})


@cache
def _fields(kind: type) -> list[tuple[str, object, bool]]:
    hints = get_type_hints(kind)
    return [(f.name, hints[f.name], f.default is MISSING) for f in fields(kind)]
