"""Careers and records across a league's seasons. Check who may see the league first."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from django.conf import settings
from django.core.cache import cache
from django.db.models import Subquery

from league.careers.history import Role, Who
from league.careers.shapes import Career, CircuitHistory, Duel, Hall, HeadToHead
from league.models import Change, Circuit, Driver, League, Player, SiteFlag, Team
from league.queries.history import load_history

if TYPE_CHECKING:
    from league.careers.book import Book

T = TypeVar("T")

# Each restore leaves a new flag whose name starts so.
RESTORED = "restored "

# A race night logs these by the dozen, and none of them can change a career.
_IDLE = (
    *(Change.Code.PIT_TURN, Change.Code.PIT_PREFERRED, Change.Code.STAND_TAKEN),
    *(Change.Code.LAP_BEGUN, Change.Code.LAP_RECORDED),
    *(Change.Code.GRID_STORED, Change.Code.DESK_MOVED),
)

# ruff: noqa: PLC0415 - pandas takes half a second to import, and few requests need it


class Careers:
    """A league's careers and records. Each answer is cached until the change log grows."""

    def __init__(self, league: League, *, simulated_too: bool = False) -> None:
        self.league, self.simulated_too = league, simulated_too

    @cached_property
    def names(self) -> Mapping[str, Who]:
        """Every driver, team and player by id. A merged one's id leads to the one kept."""
        return self._cached("names", lambda: self._book.history.names)

    def everyone(self, role: Role) -> list[Who]:
        found = {who for who in self.names.values() if who.role is role}
        return sorted(found, key=lambda who: who.name.casefold())

    def of(self, named: Driver | Team | Player) -> Career:
        from league.careers.honours import career

        who = as_who(named)
        return self._cached(f"career:{who.id}", lambda: career(self._book, who))

    def hall(self) -> Hall:
        from league.careers.honours import hall

        return self._cached("hall", lambda: hall(self._book))

    def at(self, circuit: Circuit) -> CircuitHistory:
        from league.careers.honours import circuit_history

        key = circuit.public_id
        return self._cached(f"circuit:{key}", lambda: circuit_history(self._book, key))

    def rivals(self, who: Who) -> list[Duel]:
        from league.careers.duels import rivals

        return self._cached(f"rivals:{who.id}", lambda: rivals(self._book, who))

    def head_to_head(self, who: Who, rival: Who) -> HeadToHead:
        """Compare two careers. This is not cached, since a league has too many pairs."""
        from league.careers.duels import head_to_head

        return head_to_head(self._book, who, rival)

    @cached_property
    def _book(self) -> "Book":
        from league.careers.book import Book

        return self._cached(
            "book", lambda: Book(*load_history(self.league), simulated_too=self.simulated_too)
        )

    @cached_property
    def _stamp(self) -> object:
        """The cache's version. Revisions miss a change of entries, and a restore brings any log."""
        restored = SiteFlag.objects.filter(name__startswith=RESTORED).values("name")[:1]
        log = self.league.changes.exclude(code__in=_IDLE)
        return log.values_list("pk", "made_at", Subquery(restored)).first()

    def _cached(self, name: str, make: Callable[[], T]) -> T:
        # Read first, so that nothing is older than its stamp says. The stamp is in the value and
        # not the key, or each change would leave a whole history in the cache.
        stamp = self._stamp
        key = f"{settings.RELEASE}:careers:{self.league.public_id}:{self.simulated_too}:{name}"
        cached = cache.get(key)
        if cached is None or cached[0] != stamp:
            cached = stamp, make()
            cache.set(key, cached)
        return cast(T, cached[1])


def career(named: Driver | Team | Player, *, simulated_too: bool = False) -> Career:
    return Careers(named.league, simulated_too=simulated_too).of(named)


def as_who(named: Driver | Team | Player) -> Who:
    role = Role.PLAYER if isinstance(named, Player) else Role(named.side)
    return Who(role, named.public_id, named.name, named.colour if isinstance(named, Team) else "")
