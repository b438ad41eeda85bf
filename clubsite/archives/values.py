"""A column's values as JSON, and back without loss."""

import base64
import datetime as dt
import re
from collections.abc import Callable
from typing import Any

from django.utils.duration import duration_iso_string

from clubsite.archives.schema import Field
from league.models.base import PointsField

# Without this, "1e999999999" would be worked out in full.
_POINTS = re.compile(r"-?[0-9]{1,200}(/[1-9][0-9]{0,199})?")
_WHOLE = range(-(2**63), 2**63)
_AS_THEY_ARE = {"BooleanField": bool, "FloatField": float}


def as_text(value: object) -> str:
    """Return as text a value for which JSON has no type."""
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, dt.timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def reader(field: Field) -> Callable[[Any], Any]:
    """Return a field's parser, which raises ValueError or ValidationError for a wrong value."""
    stored = field
    while stored.is_relation:
        stored = stored.target_field  # type: ignore[attr-defined]
    kind = stored.get_internal_type()
    if kind == "JSONField":
        return lambda value: value
    expected = int if kind.endswith(("IntegerField", "AutoField")) else _AS_THEY_ARE.get(kind, str)
    is_points = isinstance(stored, PointsField)

    def read(value: Any) -> Any:
        if value is None and field.null:
            return None
        if is_points:
            fits = type(value) in (int, str) and bool(_POINTS.fullmatch(str(value)))
        else:
            fits = type(value) is expected and (expected is not int or value in _WHOLE)
        if not fits:
            raise ValueError(value)
        value = stored.to_python(value)
        if isinstance(value, dt.datetime):
            if value.tzinfo is None:
                raise ValueError(value)
            return value.astimezone(dt.UTC)
        return value

    return read
