"""What a commissioner can do to a race."""

import pytest

import engine
from engine.records.fairness import hash_of
from league.models import Change
from league.services import merging
from races.replays import stored_record
from races.web.models import Stage
from races.web.services import seats, stewarding
from tests.club import Club, refused
from tests.races.web.playing import open_round

pytestmark = pytest.mark.slow


@pytest.fixture
def round_(club, evening):
    evening.format(rules=engine.WEB)
    return open_round(club, bots_for="Bo Dev").until(Stage.RACING, "gear", "Ana")


def test_a_replaced_player_loses_the_car_to_the_new_one(club, round_):
    pat, sam = round_.person("Pat"), round_.person("Sam")
    round_.do(
        stewarding.replace_player, seat=round_.seat("Ana"), player=sam.player, actor=club.actor
    )
    with refused("not_yours"):
        round_.play(person=pat)
    round_.play(person=sam)
    assert "gave the car of Ana to Sam" in str(Change.objects.first())


def test_a_car_that_the_commissioner_gives_to_a_bot_cannot_be_taken_back(club, round_):
    seat = round_.seat("Ana")
    round_.do(stewarding.replace_player, seat=seat, player=None, actor=club.actor)
    assert str(round_.due.seat) == "Cleo"
    with refused("not_yours"):
        round_.do(seats.hand_to_bot, seat=seat, person=round_.person("Pat"), handed=False)


def test_a_player_of_another_league_cannot_be_put_in(club, playing):
    stranger = Club("Other Club", "lee").league.players.first()
    with refused("other_league"):
        playing.do(
            stewarding.replace_player, seat=playing.seat("Pat"), player=stranger, actor=club.actor
        )


def test_f3_a_disqualified_driver_loses_the_turn_and_scores_nothing(club, evening, round_):
    due = round_.due
    round_.do(stewarding.disqualify, seat=due.seat, reason="Abuse in the chat", actor=club.actor)
    with refused("turn_withdrawn"):
        round_.play("1", decision=due)
    with refused("illegal_f3"):
        round_.do(stewarding.disqualify, seat=due.seat, reason="Again", actor=club.actor)
    round_.until(Stage.DONE)
    row = evening.night.results[1].rows.get(driver=club.named("Ana"))
    assert (row.status, row.position, club.points()["Ana"]) == ("disqualified", None, 0)
    assert engine.verify(engine.write_record(stored_record(round_.race)))[-1].name == "Ana"


def test_disqualifying_another_car_leaves_the_turn_as_it_is(club, playing):
    playing.play("2")
    due = playing.due
    other = playing.web.seats.exclude(pk=due.seat_id).get()
    playing.do(stewarding.disqualify, seat=other, reason="Left", actor=club.actor)
    assert playing.due == due


def test_calling_off_reveals_the_secret_and_the_round_can_be_raced_again(club, evening, round_):
    due, grid = round_.due, evening.grid
    round_.do(stewarding.call_off, reason="Wrong circuit", actor=club.actor)
    assert hash_of(round_.race.fair_dice["secret"]) == round_.web.hash
    assert (round_.open, evening.night.has_started) == ([], False)
    with refused("turn_withdrawn"):
        round_.play("1", decision=due)
    with refused("called_off"):
        round_.do(stewarding.pause, actor=club.actor)
    again = open_round(club, bots_for="Bo Dev", secret="another").until(Stage.RACING)
    assert [car["name"] for car in again.race.setup["cars"]] == grid.split()


def test_a_driver_is_not_merged_away_in_mid_race(club, round_):
    with refused("merge_racing"):
        merging.merge(duplicate=club.named("Bo"), into=club.named("Ana"), actor=club.actor)
