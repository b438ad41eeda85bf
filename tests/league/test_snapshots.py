"""What the standings say beside the points: movement, progression and reasons."""

import pytest

from league.queries.standings import standings
from league.scoring.rules import TieBreak


def test_movement_and_progression_follow_the_rounds(club):
    club.publish(1, "Ana Bo")
    club.publish(2, "Bo Cleo Dev Ana")
    lines = club.lines()
    assert {name: line["movement"] for name, line in lines.items()} == {
        "Bo": 1,
        "Ana": -1,
        "Cleo": None,
        "Dev": None,
    }
    assert (lines["Bo"]["progression"], lines["Cleo"]["progression"]) == ([6, 16], [None, 6])
    assert standings(club.season)["as_of_round"] == 2


def test_a_line_says_which_results_count_and_which_are_dropped(club):
    club.score_by(drop_worst=1, drop_disqualified=False)
    for number, order in enumerate(("Ana", "Ana", "Ana:dsq", "Bo Ana", "Ana"), start=1):
        club.publish(number, order)
    assert club.why("Ana") == [
        "Rounds that count: 1–3, 5. Points from them: 30.",
        "Rounds dropped: 4. Points lost with them: 6.",
        "Rounds that cannot be dropped, because of a disqualification: 3.",
    ]
    assert [result["dropped"] for result in club.lines()["Ana"]["results"]] == [
        False,
        False,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("tie_break", "sentence"),
    [
        (TieBreak.COUNTBACK, "Ana is ahead of Bo on countback, with more finishes in P1: 2 to 1."),
        (
            TieBreak.COUNTBACK_COUNTED,
            "Ana is ahead of Bo on countback of the results that count, with more finishes in P1: "
            "2 to 1.",
        ),
        (
            TieBreak.LATEST_RESULT,
            "Ana is ahead of Bo on the latest result. Their places in round 3: 1 and 2.",
        ),
        (
            TieBreak.EARLIEST_BEST,
            "Bo is ahead of Ana by finishing in P1 first: in round 1, against round 2.",
        ),
        (
            TieBreak.HEAD_TO_HEAD,
            "Ana is ahead of Bo head to head. Their wins less losses: 1 and −1.",
        ),
    ],
)
def test_both_neighbours_name_the_tie_break_that_split_them(club, tie_break, sentence):
    club.score_by(points=[1, 1], tie_breaks=[tie_break])
    for number, order in enumerate(("Bo Ana", "Ana Bo", "Ana Bo"), start=1):
        club.publish(number, order)
    assert club.why("Ana")[-1] == club.why("Bo")[-1] == sentence


def test_a_dead_heat_says_so(club):
    club.publish(1, "Ana Bo")
    club.publish(2, "Bo Ana")
    assert club.why("Ana")[-1] == "Shares the position with Bo: no tie-break separates them."


def test_a_team_names_the_ruling_on_its_driver_that_cost_it_points(club):
    club.publish(1, "Ana Cleo")
    club.rule("no_points", "Ana", 1, reason="Loaded die")
    club.rule("adjust", "Cleo", points=-1)
    assert club.why("Comet", "teams")[-1] == "Ruling on Ana, round 1: No points. Loaded die"
    assert len(club.why("Heron", "teams")) == 1


def test_averages_and_minimums_are_explained(club):
    club.score_by(rank_by="average", min_rounds=2)
    club.publish(1, "Ana Bo")
    club.publish(2, "Bo")
    assert club.why("Ana") == [
        "Averaged over the rounds that count: 1. Points from them: 10.",
        "Listed after the others, with 1 of the 2 starts needed.",
    ]
