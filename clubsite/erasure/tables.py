"""How a table's columns are declared, and how a league's rows of it are found."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet
from django_stubs_ext import StrOrPromise

from clubsite.erasure.plan import Erasure
from league.models import League

Rows = QuerySet[Any]
# Takes the erased names out of one column of a league's rows.
Eraser = Callable[[Erasure, Rows, str], None]


@dataclass(frozen=True)
class Listed:
    """People's own words, which stay. The preview says where they hold the name."""

    kind: StrOrPromise
    # The look-ups from a row to its season's name and its round's number, if it has them.
    place: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """Every text, JSON or binary column of one model. Plain strings list columns, with spaces."""

    label: str
    # The look-up from a row to its league. Without one, the erasers are given every row.
    to_league: str = ""
    erased: Mapping[str, Eraser] = field(default_factory=dict)
    listed: Mapping[str, Listed] = field(default_factory=dict)
    # Personal, but about a commissioner's account, which no erasure of a player touches.
    of_account: str = ""
    impersonal: str = ""

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    def columns(self) -> Iterator[str]:
        yield from (*self.erased, *self.listed, *self.of_account.split(), *self.impersonal.split())

    def rows(self, league: League) -> Rows:
        rows = self.model._base_manager.all()
        return rows.filter(**{self.to_league: league.pk}) if self.to_league else rows
