"""Finds a league's drivers and teams by any name that they have had."""

from typing import Generic, TypeVar

from league.models import Alias, Driver, League, Team
from league.names import name_key
from league.scoring.rows import Side
from league.words import Refusal
from league.words import gettext_noop as _

C = TypeVar("C", Driver, Team)


class Names(Generic[C]):
    def __init__(self, league: League, model: type[C]) -> None:
        self.league = league
        self.model: type[C] = model
        self.by_key: dict[str, C] = {}
        self.spellings: list[str] = []

    def learn(self, name: str, competitor: C) -> None:
        self.by_key[name_key(name)] = competitor
        self.spellings.append(name)

    def find(self, name: str) -> C | None:
        return self.by_key.get(name_key(name))

    def __getitem__(self, name: str) -> C:
        if competitor := self.find(name):
            return competitor
        template = _("nobody in this league is called %(name)s. Enter them in the season first.")
        raise Refusal("unknown_name", template, name=name)


class Register:
    """Every name in one league, loaded with one query."""

    def __init__(self, league: League) -> None:
        self.drivers = Names(league, Driver)
        self.teams = Names(league, Team)
        for alias in Alias.objects.filter(league=league).select_related("driver", "team"):
            if alias.driver:
                self.drivers.learn(alias.name, alias.driver)
            elif alias.team:
                self.teams.learn(alias.name, alias.team)

    def __getitem__(self, side: Side) -> Names[Driver] | Names[Team]:
        return self.drivers if side is Side.DRIVER else self.teams
