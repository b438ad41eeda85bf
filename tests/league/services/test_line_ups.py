"""Ana and Bo start the season at Comet, and Cleo and Dev at Heron."""

import datetime as dt

import pytest

from league.models import Player, Team
from league.queries.line_ups import final_line_up, line_up
from league.services import entries, merging, people, rounds
from league.sheets.lists import read_signups
from league.words import Unanswered, asking, take_default
from tests.club import refused

HEAD = "round,driver,team,position,reserve\n"


def enter(club, name, team, first=1, last=None, **options):
    return entries.enter_driver(
        season=club.season,
        name=name,
        team=club.named(team) if team else None,
        first_round=first,
        last_round=last,
        actor=club.actor,
        **options,
    )


def seats(club, name):
    """A letter for each round: the team's initial, in lower case for a reserve, or a dash."""
    found = (
        next((entry for entry in line_up(round_) if entry.driver.name == name), None)
        for round_ in club.season.rounds.all()
    )
    return "".join(
        "-" if not e else e.team.name[0].lower() if e.reserve else e.team.name[0] for e in found
    )


def spans(club, name):
    found = club.named(name).entries.order_by("first_round")
    return [(entry.team.name, entry.first_round, entry.last_round) for entry in found]


def entry_at(club, name, number):
    return next(entry for entry in line_up(club.round(number)) if entry.driver.name == name)


def postpone(club, old, new, ask=take_default, date=None):
    rounds.postpone_round(
        round_=club.round(old), number=new, date=date, note="", ask=ask, actor=club.actor
    )


def question_of(act):
    with pytest.raises(Unanswered) as caught:
        act(asking({}))
    (question,) = caught.value.questions
    return {key: str(words) for key, words in question.choices.items()}


@pytest.fixture
def swapped(club):
    enter(club, "Bo", "Heron", 2)
    enter(club, "Dev", "Comet", 3)
    return club


@pytest.fixture
def otter(club):
    return people.add(model=Team, league=club.league, name="Otter", actor=club.actor)


def test_a_postponed_race_keeps_its_line_up_and_the_season_ends_with_the_new_one(swapped):
    postpone(swapped, 1, 5)
    assert (seats(swapped, "Bo"), seats(swapped, "Dev")) == ("HHHHC", "HCCCH")
    final = {entry.driver.name: entry.team.name for entry in final_line_up(swapped.season)}
    assert final == {"Ana": "Comet", "Bo": "Heron", "Cleo": "Heron", "Dev": "Comet"}
    rounds.add_round(season=swapped.season, actor=swapped.actor)
    assert (seats(swapped, "Bo"), seats(swapped, "Dev")) == ("HHHHCH", "HCCCHC")


def test_a_postponement_across_a_move_shows_both_line_ups_and_takes_the_answer(swapped):
    assert question_of(lambda ask: postpone(swapped, 1, 4, ask)) == {
        "old": "The old line-up: Bo (Comet), Dev (Heron)",
        "new": "The new line-up: Bo (Heron), Dev (Comet)",
    }
    postpone(swapped, 1, 4, lambda question: "new")
    assert (seats(swapped, "Bo"), seats(swapped, "Dev")) == ("HHHHH", "HCCCC")
    assert spans(swapped, "Bo") == [("Heron", 1, None)]


def test_a_postponement_by_date_alone_asks_about_the_rounds_before_that_date(swapped):
    for number in range(1, 6):
        date = dt.date(2027, number, 1)
        rounds.update_round(round_=swapped.round(number), date=date, actor=swapped.actor)
    postpone(swapped, 1, None, asking({}), dt.date(2027, 1, 20))
    postpone(swapped, 1, None, lambda question: "new", dt.date(2027, 2, 20))
    assert (seats(swapped, "Bo"), seats(swapped, "Dev")) == ("HHHHH", "HHCCC")


def test_a_round_that_was_raced_or_crosses_no_move_is_moved_without_a_question(swapped):
    postpone(swapped, 3, 5, asking({}))
    swapped.publish(1, "Bo")
    rounds.move_round(round_=swapped.round(1), number=3, ask=asking({}), actor=swapped.actor)
    assert seats(swapped, "Bo") == "HHCHH"


def test_a_reserve_stays_with_their_races(club):
    enter(club, "Eve", "Heron", 2, 3, reserve=True)
    postpone(club, 2, 5, asking({}))
    assert seats(club, "Eve") == "-h--h"
    rounds.add_round(season=club.season, number=3, ask=asking({}), actor=club.actor)
    assert seats(club, "Eve") == "-h---h"


@pytest.mark.parametrize(("answer", "expected"), [("old", "CCCHHH"), ("new", "CCHHHH")])
def test_a_round_put_in_front_of_a_move_takes_either_side_and_leaves_no_gap(club, answer, expected):
    enter(club, "Bo", "Heron", 3)

    def insert(ask):
        rounds.add_round(season=club.season, number=3, ask=ask, actor=club.actor)

    assert list(question_of(insert)) == ["old", "new"]
    insert(lambda question: answer)
    assert seats(club, "Bo") == expected


def test_a_move_at_a_deleted_round_starts_at_the_next(club):
    enter(club, "Bo", "Heron", 3)
    rounds.delete_round(round_=club.round(3), actor=club.actor)
    assert spans(club, "Bo") == [("Comet", 1, 2), ("Heron", 3, None)]


def test_a_move_can_be_entered_before_its_round_is_on_the_calendar(club):
    enter(club, "Bo", "Heron", 7)
    for _ in range(2):
        rounds.add_round(season=club.season, actor=club.actor)
    assert seats(club, "Bo") == "CCCCCCH"


@pytest.mark.parametrize(("last", "expected"), [(None, "HHHCC"), (4, "HHHCH")])
def test_another_team_for_part_of_an_entry_leaves_its_other_rounds(club, last, expected):
    own = entry_at(club, "Cleo", 1)
    changed = enter(club, "Cleo", "Comet", 4, last, replaces=own)
    assert (seats(club, "Cleo"), changed.public_id) == (expected, own.public_id)
    assert [entry.driver.name for entry in line_up(club.round(1))] == ["Ana", "Bo", "Cleo", "Dev"]


def test_a_move_that_is_put_off_leaves_the_driver_where_they_were(club):
    move = enter(club, "Bo", "Heron", 2)
    assert question_of(lambda ask: enter(club, "Bo", "Heron", 4, replaces=move, ask=ask)) == {
        "0": "Comet",
        "1": "not entered",
    }
    enter(club, "Bo", "Heron", 4, replaces=move)
    assert seats(club, "Bo") == "CCCHH"


def test_an_end_to_a_drivers_last_entry_is_their_leaving(club):
    enter(club, "Bo", "Comet", 1, 3, replaces=entry_at(club, "Bo", 1), ask=asking({}))
    assert seats(club, "Bo") == "CCC--"
    postpone(club, 1, 5)
    assert seats(club, "Bo") == "CC--C"
    assert [entry.driver.name for entry in final_line_up(club.season)] == ["Ana", "Cleo", "Dev"]


@pytest.mark.parametrize(("first", "last"), [(3, None), (3, 3), (1, 1), (4, 5)])
def test_removing_a_move_or_a_loan_restores_the_one_entry(club, first, last):
    entries.remove_entry(entry=enter(club, "Bo", "Heron", first, last), actor=club.actor)
    assert spans(club, "Bo") == [("Comet", 1, None)]


def test_an_entry_that_is_removed_twice_is_gone_the_second_time(club):
    move = enter(club, "Bo", "Heron", 3)
    entries.remove_entry(entry=move, actor=club.actor)
    with refused("gone"):
        entries.remove_entry(entry=move, actor=club.actor)


def test_a_move_goes_round_a_later_loan_and_stops_at_a_later_move(club, otter):
    enter(club, "Bo", "Heron", 3, 3)
    enter(club, "Bo", "Heron", 5)
    assert list(question_of(lambda ask: enter(club, "Bo", "Otter", 2, ask=ask))) == [
        "keep",
        "replace",
    ]
    enter(club, "Bo", "Otter", 2)
    assert seats(club, "Bo") == "COHOH"
    enter(club, "Bo", "Otter", 2, ask=lambda question: "replace")
    assert seats(club, "Bo") == "COOOO"


def test_a_move_at_a_postponed_race_leaves_the_rounds_that_were_raced_before_it(club):
    postpone(club, 1, None)
    club.publish(2, "Bo")
    enter(club, "Bo", "Heron", 1)
    assert seats(club, "Bo") == "HCHHH"


@pytest.mark.parametrize(
    ("signup", "team", "player"),
    [
        ("Ivo", "Heron", "Ivo"),
        ("Ivo, Otter", "Heron", "Ivo"),
        ("Ivo, Otter, Ivo, Max", "Heron", "Ivo"),
        ("Lou, Otter, Ivo", None, "Lou"),
        # A team's fictional driver is played by whoever owns the team.
        ("Lou, Otter, Ivo", "Heron", None),
    ],
)
def test_a_move_keeps_the_drivers_player(club, signup, team, player):
    entries.sign_up(season=club.season, signups=read_signups(signup), actor=club.actor)
    moved = enter(club, "Ivo", team, 2)
    assert moved.player == Player.objects.filter(name=player).first()


def test_a_move_may_hand_the_driver_to_the_new_owner(club):
    entries.sign_up(season=club.season, signups=read_signups("Ivo"), actor=club.actor)
    assert enter(club, "Ivo", "Heron", 2, player=None).player is None


def test_another_name_on_an_entry_takes_over_those_rounds_only(club):
    enter(club, "Eve", "Comet", 3, replaces=entry_at(club, "Bo", 1))
    assert (seats(club, "Bo"), seats(club, "Eve")) == ("CC---", "--CCC")


def test_two_drivers_who_are_merged_keep_the_rounds_of_both(club):
    enter(club, "Eve", "Comet", 1, 2)
    enter(club, "Zed", "Heron", 3)
    merging.merge(duplicate=club.named("Zed"), into=club.named("Eve"), actor=club.actor)
    assert seats(club, "Eve") == "CCHHH"


def test_another_team_in_a_drivers_latest_imported_race_is_a_move(club):
    club.load(HEAD + "1,Bo,Comet,1,\n2,Bo,Heron,1,\n")
    assert seats(club, "Bo") == "CHHHH"


def test_a_corrected_old_result_and_a_race_as_a_reserve_move_nobody(club):
    club.publish(1, "Bo")
    club.publish(2, "Bo")
    club.load(HEAD + "1,Bo,Heron,1,\n")
    club.load(HEAD + "3,Bo,Heron,1,yes\n")
    assert seats(club, "Bo") == "HChCC"


def test_a_file_with_no_column_for_it_takes_a_reserve_from_the_line_up(club):
    enter(club, "Eve", "Heron", 1, 1, reserve=True)
    club.load("round,driver,position\n1,Eve,1\n1,Ana,2\n")
    assert (club.points(), club.points("teams")) == ({"Ana": 6}, {"Heron": 10, "Comet": 6})
