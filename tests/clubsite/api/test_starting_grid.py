"""Where a result that is sent to the API gets its grid places and pole."""

import pytest

from tests.clubsite.api.script import order


def starts(rows):
    return [(row["driver"], row["grid"], row["pole"]) for row in rows]


@pytest.mark.slow
def test_a_draft_follows_the_grid_until_it_is_published(script, evening):
    laps = evening.qualify(Ana=15, Bo=16)
    draft = script.do("PUT #1/result/draft/", order("Ana Bo"))["draft"]
    script.do("PUT #1/result/draft/", {"results": draft})
    evening.correct(laps["Bo"], 14)
    moved = [("Ana", 2, False), ("Bo", 1, True)]
    assert starts(script.do("GET #1/result/")["draft"]) == moved
    assert starts(script.do("POST #1/result/publish/", {})["results"]) == moved


def test_a_place_and_a_pole_that_are_named_are_kept_and_held_by_one_car(script, evening):
    evening.qualify(Ana=15, Bo=16)
    named = [{"driver": "Ana"}, {"driver": "Bo", "grid": 1, "pole": True}]
    script.do("PUT #1/result/draft/", {"results": named})
    published = script.do("POST #1/result/publish/", {})["results"]
    assert starts(published) == [("Ana", None, False), ("Bo", 1, True)]


def test_too_many_top_rolls_are_laid_to_their_field(script):
    lap = {"driver": "Ana", "rolls": 3, "top_rolls": 9}
    assert script.fault("POST #1/qualifying/laps/", lap)[1:] == (
        "too_many_top_rolls",
        ["top_rolls"],
    )
