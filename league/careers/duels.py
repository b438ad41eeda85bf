"""Head to head: who finished ahead, in the races that both started at one table."""

import math

import pandas as pd

from league.careers.book import Book, figures
from league.careers.history import Role, Who
from league.careers.shapes import Duel, HeadToHead, Meeting, Tally

# Pairs grow as the square of a team's drivers, so only its most used ones are compared.
TEAM_DRIVERS = 20
_HEAT = ["round", "table"]


def rivals(book: Book, who: Who) -> list[Duel]:
    """Return a competitor's duel with everyone that they have met, the most often met first."""
    entrants = _entrants(book, who.role, _HEAT)
    return _duels(book, _met(entrants[entrants["who"] == who.id], entrants, _HEAT))


def team_mates(book: Book, who: Who) -> list[Duel]:
    """Return a driver's duel with each team mate, or those between a team's drivers."""
    if who.role is Role.PLAYER:
        return []
    garage = [*_HEAT, "team"]
    drivers = _entrants(book, Role.DRIVER, garage)
    if who.role is Role.DRIVER:
        own = drivers[(drivers["who"] == who.id) & (drivers["team"] != "")]
        return _duels(book, _met(own, drivers, garage))
    own = drivers[drivers["team"] == who.id]
    own = own[own["who"].isin(own["who"].value_counts().index[:TEAM_DRIVERS])]
    both_ways = _duels(book, _met(own, own, garage))
    return [d for d in both_ways if (d.behind, d.who.name) < (d.ahead, d.rival.name)]


def head_to_head(book: Book, who: Who, rival: Who) -> HeadToHead:
    entrants = _entrants(book, who.role, _HEAT)
    met = _met(entrants[entrants["who"] == who.id], entrants[entrants["who"] == rival.id], _HEAT)
    latest_first = met.sort_values(_HEAT, ascending=False)[["round", "place", "place_rival"]]
    totals = figures(book.seasons.groupby("who").sum())
    return HeadToHead(
        next(iter(_duels(book, met)), Duel(who, rival, 0, 0, 0, 0, 0)),
        (Tally(**totals.get(who.id, {})), Tally(**totals.get(rival.id, {}))),
        [
            Meeting(book.history.rounds[key], _place(place), _place(theirs))
            for key, place, theirs in latest_first.itertuples(index=False)
        ],
        has_simulated=bool({who.id, rival.id} & book.simulated),
    )


def _entrants(book: Book, role: Role, keys: list[str]) -> pd.DataFrame:
    """Return each starter's place and grid slot in each race: the best, if they had several."""
    cars = book.cars[book.cars["started"] & (book.cars["role"] == role)]
    return cars.groupby(["who", *keys])[["place", "grid"]].min().reset_index()


def _met(own: pd.DataFrame, others: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    met = own.merge(others, on=keys, suffixes=("", "_rival"))
    return met[met["who"] != met["who_rival"]]


def _duels(book: Book, met: pd.DataFrame) -> list[Duel]:
    on_grid = (met["grid"] < math.inf) & (met["grid_rival"] < math.inf)
    outcomes = met[["who", "who_rival"]].assign(
        races=1,
        ahead=met["place"] < met["place_rival"],
        behind=met["place"] > met["place_rival"],
        grid_ahead=on_grid & (met["grid"] < met["grid_rival"]),
        grid_behind=on_grid & (met["grid"] > met["grid_rival"]),
    )
    sums, names = outcomes.groupby(["who", "who_rival"]).sum().reset_index(), book.history.names
    duels = [
        Duel(names[who], names[rival], *map(int, counts))
        for who, rival, *counts in sums.itertuples(index=False)
    ]
    return sorted(duels, key=lambda duel: (-duel.races, duel.who.name, duel.rival.name))


def _place(place: float) -> int | None:
    return None if place == math.inf else int(place)
