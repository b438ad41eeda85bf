from collections import Counter

import pytest
from django.db import IntegrityError, transaction
from hypothesis import given
from hypothesis import strategies as st

from league.services import entries, rounds
from league.sheets.lists import read_signups
from league.tasks import handle_changes
from qualifying.models import PitTurn
from qualifying.rules.pits import free_stands
from qualifying.services import pits
from qualifying.wording import explain
from tests.club import Club, refused
from tests.night import Evening, next_season, sign_up
from tests.writers import at_once

MORE = "Kai, Lynx, Eve\nLou, Marten, Gus\nMax, Newt, Ida"


def order(evening):
    return [f"{turn.competitor}: {explain(turn.reasons)}" for turn in evening.pits.turns]


def test_p1_teams_choose_in_last_seasons_order_with_new_teams_last(club):
    club.publish(1, "Cleo Ana")
    season = next_season(club)
    entries.sign_up(season=season, signups=read_signups("Kai, Lynx, Eve"), actor=club.actor)
    assert order(Evening(club, 1, season)) == [
        *("Heron: 1st in 2026", "Comet: 2nd in 2026", "Lynx: new this season")
    ]


def test_p1_a_team_taken_over_without_its_rank_counts_as_new(club):
    club.publish(1, "Cleo Ana")
    evening = Evening(club, 1, next_season(club, Heron=False))
    assert order(evening) == ["Comet: 2nd in 2026", "Heron: new this season"]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("last_season", "Comet Heron Lynx Marten Newt"),
        ("standings", "Lynx Heron Comet Marten Newt"),
        ("reversed_standings", "Comet Heron Lynx Marten Newt"),
    ],
)
def test_a_season_may_choose_by_its_own_standings_either_way_up(club, method, expected):
    sign_up(club, MORE)
    club.publish(1, "Eve@Lynx Cleo Ana")
    evening = Evening(club, 2)
    evening.format(pit_order=method)
    assert " ".join(evening.stands) == expected


def test_a_drawn_order_is_the_one_that_was_published_ahead(club, evening):
    sign_up(club, MORE)
    evening.format(pit_order="draw")
    ahead = order(evening)
    evening.open_pits(5)
    assert (order(evening), ahead[0].endswith("drawn by lot")) == (ahead, True)


def test_with_no_teams_the_drivers_choose(db):
    club = Club(empty=True)
    sign_up(club, "Eve\nFinn")
    club.load("round,driver,position\n1,Finn,1\n1,Eve,2")
    rounds.add_round(season=club.season, actor=club.actor)
    evening = Evening(club, 2)
    evening.format(pit_order="standings")
    evening.open_pits(2, 2, 1)
    assert list(evening.stands.items()) == [("Finn", 2), ("Eve", 1)]


def test_p1_teams_that_outnumber_the_stands_share_them_evenly(club, evening):
    sign_up(club, MORE)
    evening.open_pits(2, 1)
    with refused("stand_taken", "These are: 2."):
        evening.pick(1)
    for stand in (2, 2, 1, 2):
        evening.pick(stand)
    assert (list(evening.stands.values()), evening.pits.is_finished) == ([1, 2, 2, 1, 2], True)


@given(st.integers(1, 8), st.lists(st.integers(0, 7), max_size=25))
def test_p1_whatever_is_picked_no_stand_has_two_more_than_another(stands, choices):
    taken = []
    for choice in choices:
        free = free_stands(stands, taken)
        taken.append(free[choice % len(free)])
    loads = [taken.count(stand) for stand in range(1, stands + 1)]
    assert max(loads) - min(loads) <= 1


def test_an_absent_team_is_skipped_and_takes_the_free_stand_nearest_the_exit_if_it_comes(evening):
    evening.mark("Ana Bo", "absent")
    evening.open_pits(4, 1, exit_at_first=True)
    assert (evening.stands, evening.pits.is_finished) == ({"Comet": None, "Heron": 1}, True)
    evening.mark("Bo", "present")
    assert evening.stands == {"Comet": 2, "Heron": 1}


def test_a_team_marked_absent_by_a_slip_gets_its_stand_back(evening):
    evening.open_pits(4, 2, 3)
    evening.mark("Ana Bo", "absent")
    assert evening.pits.free == [1, 2, 4]
    evening.mark("Ana Bo", "present")
    assert evening.stands == {"Comet": 2, "Heron": 3}


@pytest.mark.slow
def test_a_team_entered_after_the_choice_opened_chooses_last(club, evening):
    evening.open_pits(4, 2)
    sign_up(club, "Kai, Lynx, Eve")
    handle_changes()
    evening.pick(3)
    assert evening.pits.due.competitor.name == "Lynx"


def test_preferences_are_taken_the_moment_that_the_turn_comes(club, evening):
    sign_up(club, "Kai, Lynx, Eve")
    evening.open_pits(3)
    for team, stands in (("Heron", [3, 1]), ("Lynx", [3])):
        evening.do(pits.set_preferences, chooser=club.named(team), stands=stands)
    evening.pick(3)
    assert evening.stands == {"Comet": 3, "Heron": 1, "Lynx": None}
    assert evening.pits.due.competitor.name == "Lynx"


def test_the_commissioner_can_undo_a_pick_even_one_made_by_preference(club, evening):
    evening.open_pits(3)
    evening.do(pits.set_preferences, chooser=club.named("Heron"), stands=[1])
    evening.pick(3)
    for _double_tap in range(2):
        evening.do(pits.undo_pick, turn=2)
    assert (evening.stands, evening.pits.due.number) == ({"Comet": 3, "Heron": None}, 2)


def test_reassigning_moves_to_a_free_stand_and_swaps_with_a_taken_one(evening):
    evening.open_pits(3, 1, 2)
    evening.do(pits.reassign_stand, turn=1, stand=3)
    assert evening.stands == {"Comet": 3, "Heron": 2}
    evening.do(pits.reassign_stand, turn=1, stand=2)
    assert evening.stands == {"Comet": 2, "Heron": 3}


def test_a_pick_out_of_turn_or_for_another_players_team_is_refused(club, evening):
    evening.open_pits(3)
    sam = club.league.players.get(name="Sam")
    with refused("not_due"):
        evening.pick(1, turn=2, player=sam)
    with refused("not_yours"):
        evening.pick(1, turn=1, player=sam)
    with refused("not_yours"):
        evening.do(pits.set_preferences, chooser=club.named("Comet"), stands=[1], player=sam)


def test_the_database_itself_refuses_two_teams_in_one_berth(evening):
    evening.open_pits(3, 1, 2)
    with pytest.raises(IntegrityError), transaction.atomic():
        PitTurn.objects.filter(number=2).update(stand=1)


@pytest.mark.slow
def test_twenty_picks_at_once_leave_each_team_one_stand_and_none_overfilled(live_club):
    """Four phones for each of five teams want the three stands. A volley settles at least one."""
    sign_up(live_club, MORE)
    evening = Evening(live_club)
    evening.open_pits(3)

    def send(number):
        evening.pick(number % 3 + 1, turn=number % 5 + 1)

    for _volley in range(5):
        codes = at_once(send, 20)
        assert set(codes) <= {None, "not_due", "turn_over", "stand_taken"}
    assert sorted(Counter(evening.stands.values()).values()) == [1, 2, 2]
    assert live_club.league.changes.filter(code="stand_taken").count() == 5
