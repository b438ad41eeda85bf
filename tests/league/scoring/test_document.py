from fractions import Fraction

import pytest

from league.scoring import read_scoring
from league.sheets.scoring_file import read_scoring_file
from tests.club import refused, rules


def test_the_teams_table_takes_the_drivers_rules_except_where_it_has_its_own():
    scoring = rules(pole_points=1, drop_worst=1, teams={"drop_worst": 0})
    assert (scoring.teams.pole_points, scoring.teams.drop_worst) == (1, 0)
    assert rules(teams=False).teams is None


def test_numbers_in_a_file_are_exact():
    scoring = read_scoring_file("s.json", b'{"points": [0.1, "1/3", 1e1]}')
    assert scoring.drivers.points == (Fraction(1, 10), Fraction(1, 3), 10)


@pytest.mark.parametrize(
    "content",
    [
        '{"points": [3, 1]}'.encode("utf-16"),
        b'\xef\xbb\xbf{"points": [3, 1]}\r\n',
        b'```json\n{"points": [3, 1]}\n```\n',
        b'// ours\n{"points": [3, 1,], "rulings": [], }',
    ],
)
def test_a_file_is_read_as_people_save_it(content):
    assert read_scoring_file("s.json", content).drivers.points == (3, 1)


def test_what_looks_like_a_comment_inside_a_reason_is_kept():
    content = (
        b'{"points": [1], "rulings": [{"effect": "exclude", "team": "X", "reason": "a // b,]"}]}'
    )
    assert read_scoring_file("s.json", content).rulings[0].reason == "a // b,]"


@pytest.mark.parametrize(
    ("keys", "code", "saying"),
    [
        ({"pole_point": 1}, "unknown_key", "Did you mean “pole_points”"),
        ({"teams": {"rulings": []}}, "unknown_key", "teams: “rulings”"),
        ({"points": [10, -1]}, "negative_points", "points: item 2"),
        ({"points": [True]}, "wrong_value", "found true"),
        ({"best_cars": 0}, "wrong_value", "best_cars: expected a whole number from 1"),
        ({"best_results": 3, "drop_worst": 1}, "two_ways_to_drop", ""),
        ({"best_results": 3, "teams": {"drop_worst": 1}}, "two_ways_to_drop", "teams: "),
        (
            {"best_results": [{"from": 1, "to": 4, "best": 2}, {"from": 4, "to": 8, "best": 2}]},
            "blocks_overlap",
            "round 4",
        ),
        ({"tie_breaks": ["coin"]}, "wrong_value", "head_to_head"),
        ({"multipliers": {"last": 2}}, "wrong_value", "multipliers: last"),
        ({"rulings": [{"effect": "adjust", "driver": "Ana"}]}, "missing_key", "“points”"),
        (
            {"rulings": [{"effect": "exclude", "driver": "Ana", "team": "X"}]},
            "one_subject",
            "item 1",
        ),
        (
            {"rank_by": "average", "carried_in": [{"driver": "Ana", "points": 3}]},
            "carried_average",
            "",
        ),
    ],
)
def test_a_faulty_document_is_refused_with_the_key_at_fault(keys, code, saying):
    with refused(code, saying):
        rules(**keys)


def test_points_are_required():
    with refused("missing_key"):
        read_scoring({})


@pytest.mark.parametrize(
    ("content", "code", "saying"),
    [
        (b'{\n"points": [1 2]}', "not_json", "s.json: line 2"),
        (b'{"points": [1], "points": [2]}', "repeated_key", "points"),
        (b'{"points": [1e999999999]}', "not_points", ""),
        (b"[" * 100_000, "not_scoring", ""),
        (b"", "empty_scoring", ""),
    ],
    ids=range(5),
)
def test_a_faulty_file_is_refused(content, code, saying):
    with refused(code, saying):
        read_scoring_file("s.json", content)
