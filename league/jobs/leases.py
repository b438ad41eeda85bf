"""Claims a row for one worker, by moving its time on."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone


@dataclass
class Lease:
    """A worker's hold on a row. Once another worker has claimed the row, it writes nothing."""

    model: type[Model]
    pk: int
    # How long a worker that has died keeps the row from the others.
    length: dt.timedelta
    until: dt.datetime | None
    column: str = "due_at"

    @property
    def row(self) -> QuerySet[Any]:
        return self.model._default_manager.filter(pk=self.pk, **{self.column: self.until})

    def renew(self, **values: object) -> bool:
        """Extend the lease and save these values. Return whether it was still held."""
        return self._move(self.row, timezone.now() + self.length, values)

    def release(self, until: dt.datetime | None = None, /, **values: object) -> bool:
        """Save these values, and leave the row finished or to be claimed again at `until`."""
        return self._move(self.row, until, values)

    def _move(self, row: QuerySet[Any], until: dt.datetime | None, values: dict[str, Any]) -> bool:
        if is_held := bool(row.update(**{self.column: until}, **values)):
            self.until = until
        return is_held


def claim(
    row: Model,
    length: dt.timedelta,
    *,
    column: str = "due_at",
    only_if: Q | None = None,
    **values: object,
) -> Lease | None:
    """Lease a row that was read as due, or return None if another worker was first.

    `only_if` must have no join: PostgreSQL would not check it again after waiting for the row.
    """
    lease = Lease(type(row), row.pk, length, getattr(row, column), column)
    unchanged = lease.row.filter(only_if or Q())
    return lease if lease._move(unchanged, timezone.now() + length, values) else None
