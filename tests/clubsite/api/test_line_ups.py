"""A script is never asked about a line-up: it gets the safe answer, or says what it wants."""

import pytest

from tests.league.services.test_line_ups import seats


@pytest.fixture
def move(script):
    return script.do("POST entries/", {"driver": "Bo", "team": "Heron", "first_round": 3})


@pytest.mark.parametrize(("more", "expected"), [({}, "CHHCH"), ({"line_up": "new"}, "CHHHH")])
def test_a_postponed_round_keeps_its_line_up_unless_told(script, club, move, more, expected):
    script.do("POST #1/postpone/", {"number": 4, **more})
    assert seats(club, "Bo") == expected


@pytest.mark.parametrize(("more", "expected"), [({}, "CCCHHH"), ({"line_up": "new"}, "CCHHHH")])
def test_an_inserted_round_takes_the_old_line_up_unless_told(script, club, move, more, expected):
    script.do("POST rounds/", {"number": 3, **more})
    assert seats(club, "Bo") == expected


def test_entries_say_each_rounds_team_once(script, move):
    script.do("POST #1/postpone/", {"number": 4})
    listed = script.do(f"GET entries/?driver={move['driver']['id']}")["results"]
    assert sorted((e["first_round"], e["last_round"], e["team"]["name"]) for e in listed) == [
        (1, 1, "Comet"),
        (2, 3, "Heron"),
        (4, 4, "Comet"),
        (5, None, "Heron"),
    ]


def test_a_changed_entry_keeps_its_id_and_its_player(script, club):
    script.do("POST sign-ups/", {"players": [{"player": "Ivo", "team": "Otter"}]})
    address = f"PATCH entries/{club.named('Ivo').entries.get().public_id}/"
    changed = script.do(address, {"team": "Heron", "first_round": 4})
    assert (changed["id"] in address, changed["player"]["name"]) == (True, "Ivo")
    assert seats(club, "Ivo") == "OOOHH"
