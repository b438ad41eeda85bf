"""Personal bests: streaks, the best season, and the win from furthest back."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from league.careers.book import Book
from league.careers.shapes import STREAKS, Mark


def personal_bests(book: Book, only: str | None = None) -> list[Mark]:
    """Return everyone's best at each record, or one competitor's. Of equal ones, the earlier."""

    def own(frame: pd.DataFrame) -> pd.DataFrame:
        return frame if only is None else frame[frame["who"] == only]

    rounds = own(book.rounds.reset_index())
    started = rounds[rounds["starts"] > 0]
    return [
        *_best_seasons(book, own(book.seasons.reset_index())),
        *_wins_from_behind(book, own(book.cars)),
        *(mark for record in STREAKS for mark in _streaks(book, started, record)),
    ]


def _best_seasons(book: Book, seasons: pd.DataFrame) -> Iterator[Mark]:
    history = book.history
    for who, season, wins in _best(seasons[seasons["wins"] > 0], "wins", "season"):
        yield Mark("wins_in_a_season", history.names[who], int(wins), history.seasons[season])


def _wins_from_behind(book: Book, cars: pd.DataFrame) -> Iterator[Mark]:
    behind_pole = cars["grid"].between(1, math.inf, inclusive="neither")
    won = cars[cars["in_race"] & (cars["place"] == 1) & behind_pole]
    for who, key, grid in _best(won, "grid", "round"):
        round_ = book.history.rounds[key]
        yield Mark("win_from_grid", book.history.names[who], int(grid), None, round_, round_)


def _streaks(book: Book, started: pd.DataFrame, record: str) -> Iterator[Mark]:
    """Yield each competitor's longest streak. A round that they did not start breaks nothing."""
    done = started[record.removesuffix("_in_a_row")] > 0
    # The misses so far are the same number all along one run.
    runs = started.assign(run=(~done).cumsum())[done].groupby(["who", "run"])["round"]
    spans = runs.agg(length="size", first="min", last="max").reset_index()
    names, rounds = book.history.names, book.history.rounds
    for who, first, last, length in _best(spans[spans["length"] > 1], "length", "first", "last"):
        yield Mark(record, names[who], int(length), None, rounds[first], rounds[last])


def _best(frame: pd.DataFrame, figure: str, *when: str) -> list[tuple[Any, ...]]:
    ordered = frame.sort_values([figure, when[0]], ascending=[False, True])
    return list(ordered.drop_duplicates("who")[["who", *when, figure]].itertuples(index=False))
