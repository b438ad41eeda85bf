"""A random season in a random layout gives that season or a question, and never another table."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from league.scoring import score
from league.scoring.presets import DEFAULT
from league.sheets.checks.scales import with_places
from league.words import Unanswered
from tests.club import sheets
from tests.league.sheets.layouts import invent_season, write

SEEDS = range(400)


def outcome(seed):
    dice = random.Random(seed)
    season = invent_season(dice)
    text, cells = write(season, dice)
    try:
        (sheet,) = sheets(text, **({"cells": cells} if dice.random() < 0.7 else {}))
    except Unanswered:
        return "asked"
    rows = with_places(sheet, DEFAULT.drivers).checked_rows(DEFAULT)
    standings = score(rows, replace(DEFAULT, rulings=tuple(sheet.rulings)))
    teams = Counter()
    for name, team in season.teams.items():
        teams[team] += sum(season.points(name, race) for race in season.rounds)
    winners = [row.driver for row in sorted(rows, key=lambda row: row.round) if row.position == 1]
    assert (
        {line.name: line.points for line in standings.drivers},
        {line.name: line.points for line in standings.teams},
        winners,
    ) == (
        {name: season.total(name) for name in season.drivers},
        dict(teams),
        [next(iter(race)) for race in season.rounds],
    ), f"seed {seed}:\n{text}"
    return "read"


@pytest.mark.slow
def test_a_random_layout_is_read_right_or_asked_about_and_most_are_read():
    assert Counter(map(outcome, SEEDS))["read"] >= 0.8 * len(SEEDS)
