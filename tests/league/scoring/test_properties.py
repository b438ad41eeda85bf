import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.scoring import read_scoring, score
from league.scoring.document import write_scoring
from league.scoring.renumbering import Renumbering
from tests.league.scoring.strategies import scorings, seasons

pytestmark = pytest.mark.slow


def tables(rows, scoring, **options):
    standings = score(rows, scoring, **options)
    return [
        [(line.position, line.name, line.points, line.split) for line in table]
        for table in (standings.drivers, standings.teams)
    ]


@given(seasons(), scorings, st.randoms())
def test_row_order_never_matters(rows, scoring, dice):
    assert tables(dice.sample(rows, len(rows)), scoring) == tables(rows, scoring)


@given(seasons(), scorings, st.integers(1, 4))
def test_looking_back_is_the_same_as_not_having_raced_on(rows, scoring, after):
    earlier = replace(scoring, rulings=tuple(r for r in scoring.rulings if (r.round or 0) <= after))
    assert tables(rows, scoring, after=after) == tables(
        [r for r in rows if r.round <= after], earlier
    )


@given(scorings)
def test_scoring_survives_being_written_and_read(scoring):
    assert read_scoring(json.loads(json.dumps(write_scoring(scoring)))) == scoring


@given(seasons(), scorings, st.sampled_from([1, 3, 4]))
def test_inserting_a_round_changes_nobodys_points(rows, scoring, number):
    scoring, insertion = replace(scoring, rulings=()), Renumbering(None, number)
    moved = [replace(row, round=insertion.number(row.round)) for row in rows]
    before, after = tables(rows, scoring), tables(moved, insertion.scoring(scoring))
    assert [[line[:3] for line in table] for table in after] == [
        [line[:3] for line in table] for table in before
    ]
