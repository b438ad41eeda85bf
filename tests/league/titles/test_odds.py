import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from league.scoring import score
from league.scoring.rows import Side
from league.scoring.rules import Total
from league.titles.odds import simulation, title_odds
from league.titles.odds.endings import Endings
from league.titles.odds.form import read_form
from league.titles.odds.scorer import Scorer
from league.titles.outlook import Ban, Seat, look_ahead
from tests.club import race, rules
from tests.league.scoring import strategies
from tests.league.titles.seasons import random_outlook, rows_of, season
from tests.servers import ROOT


def assert_scorers_agree(outlook, seed, endings):
    """Returns how many of the titles went to a tie-break."""
    draws, ties = list(Endings(outlook, seed).draw(endings)), 0
    scorers = {side: Scorer(outlook, side) for side in outlook.sides if outlook.rounds_for(side)}
    found = {side: scorer.score(draws) for side, scorer in scorers.items() if scorer.names}
    for ending in range(endings if draws else 0):
        drawn = [row for draw in draws for row in rows_of(draw, ending)]
        # A round is held even if every driver of the draw stays away.
        nobody = [r for each in outlook.rounds for r in race(each.number, "Zed:dns", reserve=True)]
        tables = score([*outlook.rows, *drawn, *nobody], outlook.scoring)
        for side, arrays in found.items():
            points, first = (
                dict(zip(scorers[side].names, a[ending % len(a)], strict=True)) for a in arrays
            )
            lines = tables.table(side)
            assert {n for n in first if first[n]} == {x.name for x in lines if x.position == 1}
            assert [points[x.name] for x in lines] == pytest.approx(
                [float(x.points) for x in lines]
            )
            ties += bool(lines[1:]) and lines[0].points == lines[1].points
    return ties


@pytest.mark.slow
def test_numpy_gives_the_exact_scorers_points_and_champions_under_random_rules():
    ties = 0
    for seed in range(150):
        dice = random.Random(seed)
        ties += assert_scorers_agree(random_outlook(dice, left=dice.randint(1, 2)), seed, 8)
    assert ties > 150


@pytest.mark.slow
@settings(max_examples=40)
@given(strategies.seasons(), strategies.scorings)
def test_they_agree_after_shared_drives_reserves_and_gaps(rows, scoring):
    assert_scorers_agree(look_ahead(rows, scoring, range(1, 6)), 1, 4)


def test_they_agree_on_totals_carried_in_and_on_a_driver_yet_to_race():
    scoring = replace(rules(), carried_in=(Total(Side.DRIVER, "Eve", 12),))
    seats = {2: [Seat("Ana", "Comet"), Seat("Eve", "Comet"), Seat("Fay", "Kite")]}
    outlook = look_ahead(race(1, "Ana Bo"), scoring, [1, 2], line_ups=seats)
    assert Scorer(outlook, Side.DRIVER).names == ["Ana", "Bo", "Eve", "Fay"]
    assert_scorers_agree(outlook, 1, 30)


def test_each_drawn_table_has_one_winner_one_pole_and_no_gaps():
    rows = race(1, "Ana Bo Eve", table="A") + race(1, "Cleo Dev", table="B")
    (draw,) = Endings(look_ahead(rows, rules(pole_points=1), [1, 2]), 1).draw(200)
    for ending, table in np.ndindex(200, 2):
        here = draw.started[ending] & (draw.table[ending] == table)
        positions = sorted(filter(np.isfinite, draw.position[ending, here]))
        assert positions == list(range(1, len(positions) + 1))
        assert draw.pole[ending, here].sum() == here.any()
        assert here.sum() <= 3


def test_mirror_images_have_the_same_chances_and_the_beaten_have_none():
    rows = race(1, "Ana Bo Cleo", table="A") + race(1, "Dev Eve Fay", table="B")
    odds = title_odds(look_ahead(rows, rules(points=[10, 1], multipliers={"2": 0.5}), [1, 2]), 1)
    chances = odds.chances[Side.DRIVER]
    assert (odds.endings, sum(chances.values())) == (20_000, pytest.approx(1))
    assert [chances[name] for name in ("Ana", "Dev")] == pytest.approx([0.5, 0.5], abs=0.015)
    assert [chances[name] for name in ("Bo", "Cleo", "Eve", "Fay")] == [0, 0, 0, 0]


def test_the_same_seed_gives_the_same_odds():
    outlook = season("Ana Bo", "Bo Ana", left=2)
    assert title_odds(outlook, 1, 500) == title_odds(outlook, 1, 500) != title_odds(outlook, 2, 500)


def test_a_banned_driver_is_not_drawn():
    rows = race(1, "Ana Bo") + race(2, "Bo Ana")
    outlook = look_ahead(rows, rules(), [1, 2, 3], bans=[Ban(Side.DRIVER, "Bo", 3)])
    assert title_odds(outlook, 1, 2_000).chances[Side.DRIVER]["Ana"] > 0.9


def test_form_follows_places_recent_ones_most_and_notices_who_has_stopped_coming():
    orders = ["Ana Bo Cleo Dev"] * 3 + ["Bo Ana Cleo:dsq"] * 3
    ana, bo, cleo, dev, eve = read_form(
        season(*orders, left=1), ["Ana", "Bo", "Cleo", "Dev", "Eve"]
    )
    assert min(ana.pace, bo.pace, eve.pace) > cleo.pace > dev.pace
    assert dev.starts < 0.4 < 0.9 < ana.starts
    assert (cleo.retires > ana.retires, eve.doubt > ana.doubt, eve.pace) == (True, True, 0)
    early, late = read_form(season("Ana Bo", "Bo Ana", left=1), ["Ana", "Bo"])
    assert late.pace > early.pace


def test_a_huge_season_gets_fewer_endings_and_says_so(monkeypatch):
    monkeypatch.setattr(simulation, "BUDGET", 12_000)
    assert title_odds(season("Ana Bo", left=2), 1).endings == 12_000 // (2 * 3)


def test_with_nothing_left_to_draw_there_are_no_odds():
    assert title_odds(season("Ana Bo", left=0), 1).chances == {}


@pytest.mark.slow
def test_the_site_starts_without_numpy():
    code = (
        "import sys, django; django.setup(); import pitboard.urls, league.tasks; "
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
