"""Whether parsed JSON has the shape that an annotation describes."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

_hints = cache(get_type_hints)


def fits(value: object, shape: Any) -> bool:
    """Tell whether a value has a shape. A TypedDict or a dataclass allows no other keys."""
    if shape is Any:
        return True
    origin, inner = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in inner)
    if origin is list:
        return isinstance(value, list) and all(fits(each, inner[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(each, inner[1]) for each in value.values())
    if is_typeddict(shape) or is_dataclass(shape):
        hints = _hints(shape)
        needed = set(getattr(shape, "__required_keys__", hints))
        return (
            isinstance(value, dict)
            and needed <= value.keys() <= hints.keys()
            and all(fits(each, hints[key]) for key, each in value.items())
        )
    return type(value) is shape
