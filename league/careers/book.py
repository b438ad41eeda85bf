"""A league's history as pandas frames, and the one place where wins and the rest are counted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from league.careers.history import Award, History, Outing, Role
from league.careers.ranking import rank
from league.careers.shapes import Ranked
from league.scoring.rows import STARTED, Status
from league.snapshots.shapes import Number

PODIUM = 3


class Book:
    def __init__(
        self,
        history: History,
        outings: Sequence[Outing],
        awards: Sequence[Award],
        *,
        simulated_too: bool,
    ) -> None:
        self.history = history
        cars, shares = _frame(outings, Outing), _frame(awards, Award)
        self.simulated = frozenset(cars["who"][cars["simulated"]])
        if not simulated_too:
            cars, shares = cars[~cars["simulated"]], shares[~shares["simulated"]]
        roles = {key: str(who.role) for key, who in history.names.items()}
        self.every_car = cars.assign(
            role=cars["who"].map(roles), started=cars["in_race"] & cars["status"].isin(STARTED)
        )
        self.cars = self.every_car[self.every_car["scored"]]
        self.rounds = by_round(self.cars)
        self.seasons = _by_season(self.rounds, shares)

    def ranked(self, tallies: pd.DataFrame, role: Role, order: Sequence[str]) -> list[Ranked]:
        names = self.history.names
        lines = (Ranked(0, names[key], **own) for key, own in figures(tallies).items())
        return rank((line for line in lines if line.who.role is role), order)


def by_round(cars: pd.DataFrame) -> pd.DataFrame:
    """Return a line for each competitor and round. Several cars make one start, win or podium."""
    in_race = cars["in_race"]
    flags = cars[["who", "season", "round"]].assign(
        starts=cars["started"],
        wins=in_race & (cars["place"] == 1),
        podiums=in_race & (cars["place"] <= PODIUM),
        poles=in_race & cars["pole"],
        fastest_laps=in_race & cars["fastest_lap"],
        finishes=in_race & (cars["status"] == Status.FINISHED),
        sprint_wins=~in_race & (cars["place"] == 1),
        retirements=in_race & (cars["status"] == Status.RETIRED),
    )
    sums = flags.groupby(["who", "season", "round"]).sum()
    return sums.clip(upper=1).assign(retirements=sums["retirements"])


def figures(tallies: pd.DataFrame) -> dict[Any, dict[str, Any]]:
    """Return each line as the arguments of a `Tally`."""
    lines = tallies.drop(columns="finishes").to_dict("index")
    return {key: {str(k): number(v) for k, v in line.items()} for key, line in lines.items()}


def number(value: float) -> Number:
    """Round to four decimals, like every figure in the standings."""
    near = round(float(value), 4)
    return int(near) if near.is_integer() else near


def _by_season(rounds: pd.DataFrame, awards: pd.DataFrame) -> pd.DataFrame:
    raced = rounds.groupby(["who", "season"]).sum()
    awarded = awards.groupby(["who", "season"]).agg(
        titles=("title", "max"), team_titles=("team_title", "max"), points=("points", "sum")
    )
    return raced.join(awarded.astype(float), how="outer").fillna(0)


def _frame(rows: Sequence[NamedTuple], shape: type[Outing | Award]) -> pd.DataFrame:
    """Build a frame typed by the tuple's annotations, so that an empty one works like any other."""
    return pd.DataFrame(rows, columns=shape._fields).astype(shape.__annotations__)
