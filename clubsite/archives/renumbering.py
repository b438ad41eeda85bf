"""Gives an exported league's rows the keys and ids that they will have on this site."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import models

from clubsite.archives import contents
from clubsite.archives.inserting import reserve_keys
from clubsite.archives.reading import Archive, Row
from clubsite.archives.schema import Table, target_of
from league.models.base import ID_LENGTH, new_public_id

PUBLIC_ID = re.compile(rf"[a-z0-9]{{{ID_LENGTH}}}")
_IDS_AT_ONCE = 500


class Renumbering:
    """A map from an archive's keys and public ids to those that its rows will have here.

    Every foreign key goes through `keys`, so none can lead to a row that was already here, except
    in `kept`: tables that will not be inserted, each with its rows' keys here, in order.
    """

    def __init__(self, archive: Archive, kept: Mapping[str, Sequence[int]] | None = None) -> None:
        self._archive, kept = archive, kept or {}
        self.keys: dict[str, dict[int, int]] = {}
        self._own_ids: set[str] = set()
        mentioned: set[str] = set()
        for table in archive.tables:
            if table.name in kept:
                theirs = (row[table.key.attname] for row in archive.rows(table))
                self.keys[table.name] = dict(zip(theirs, kept[table.name], strict=False))
                continue
            old = []
            documents = [f.attname for f in table.fields if isinstance(f, models.JSONField)]
            for row in archive.rows(table):
                old.append(row[table.key.attname])
                self._own_ids.update([row["public_id"]] if "public_id" in row else ())
                mentioned.update(*(_ids_in(row[column]) for column in documents))
            if isinstance(table.key, models.AutoField):
                # In the same order, which is often the order of entry.
                new = reserve_keys(table, len(old))
                self.keys[table.name] = dict(zip(sorted(old), new, strict=True))
        self._log = list(self.keys[contents.CHANGE])
        taken = set(self._taken(sorted(self._own_ids | mentioned)))
        self.clashes = bool(taken & self._own_ids)
        # A mention of another league's id must not lead there.
        self._ids = {each: new_public_id() for each in taken}

    def use_new_ids(self) -> None:
        self._ids |= {each: new_public_id() for each in self._own_ids}

    def use_own_ids(self) -> None:
        """Leave every id as it is, for an archive that never left this site."""
        self._ids = {}

    def rows(self, table: Table) -> Iterator[Row]:
        steps = [(f.attname, step) for f in table.fields if (step := self._step(table, f))]
        for row in self._archive.rows(table):
            yield row | {name: step(row[name]) for name, step in steps if row[name] is not None}

    def _step(self, table: Table, field: models.Field[Any, Any]) -> Any:
        if target := target_of(field):
            return self.keys.get(target, {}).__getitem__
        if isinstance(field, models.AutoField):
            return self.keys[table.name].__getitem__
        if f"{table.name}.{field.name}" in contents.LOG_POSITIONS:
            return self._log_position
        if f"{table.name}.{field.name}" in contents.VERBATIM:
            return None
        if self._ids and (field.name == "public_id" or isinstance(field, models.JSONField)):
            return self._with_new_ids
        return None

    def _log_position(self, old: int) -> int:
        entries = bisect_right(self._log, old)
        return self.keys[contents.CHANGE][self._log[entries - 1]] if entries else 0

    def _with_new_ids(self, value: object) -> object:
        if isinstance(value, dict):
            return {self._ids.get(k, k): self._with_new_ids(v) for k, v in value.items()}
        if isinstance(value, list):
            return [self._with_new_ids(each) for each in value]
        return self._ids.get(value, value) if isinstance(value, str) else value

    def _taken(self, ids: list[str]) -> Iterator[str]:
        for table in self._archive.schema.tables.values():
            if "public_id" in table.columns:
                for start in range(0, len(ids), _IDS_AT_ONCE):
                    here = table.rows.filter(public_id__in=ids[start : start + _IDS_AT_ONCE])
                    yield from here.values_list("public_id", flat=True)


def _ids_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _ids_in(each)
    elif isinstance(value, str) and PUBLIC_ID.fullmatch(value):
        yield value
