import datetime as dt
from fractions import Fraction

import pytest

from league.queries.line_ups import line_up
from league.queries.seasons import next_round
from league.scoring.rules import Block
from league.services import entries, rounds
from tests.club import refused


@pytest.fixture
def raced(club):
    """The Quarry counts double, the Mill is a friendly, and Eve stands in at the Quarry."""
    club.score_by(multipliers={"2": 2}, skip_rounds=[3], teams={"multipliers": {"2": 3}})
    entries.enter_driver(
        season=club.season, name="Eve", team=None, first_round=2, last_round=2, actor=club.actor
    )
    for number, order in ((1, "Ana Bo"), (2, "Bo Ana"), (3, "Ana Bo")):
        club.publish(number, order)
    club.rule("no_points", "Ana", 2)
    return club


def calendar(club):
    return [round_.name for round_ in club.season.rounds.all()]


def assert_nothing_changed_race(club):
    assert (club.points(), club.points("teams")) == ({"Bo": 26, "Ana": 10}, {"Comet": 46})
    with_eve = [
        round_.name
        for round_ in club.season.rounds.all()
        if "Eve" in [entry.driver.name for entry in line_up(round_)]
    ]
    assert with_eve == ["Quarry"]


def test_inserting_a_round_takes_results_rules_rulings_and_entries_along(raced):
    rounds.add_round(season=raced.season, number=2, name="Extra", actor=raced.actor)
    assert calendar(raced) == ["Harbour", "Extra", "Quarry", "Mill", "Flats", "Castle"]
    assert_nothing_changed_race(raced)


@pytest.mark.parametrize(("old", "new"), [(2, 5), (1, 3), (3, 1), (5, 2)])
def test_moving_a_round_does_too(raced, old, new):
    name = raced.round(old).name
    rounds.move_round(round_=raced.round(old), number=new, actor=raced.actor)
    assert raced.round(new).name == name
    assert_nothing_changed_race(raced)


def test_deleting_an_empty_round_closes_the_gap(raced):
    extra = rounds.add_round(season=raced.season, number=1, actor=raced.actor)
    rounds.delete_round(round_=extra, actor=raced.actor)
    assert raced.round(1).name == "Harbour"
    assert_nothing_changed_race(raced)
    with refused("has_results", "Cancel it instead"):
        rounds.delete_round(round_=raced.round(1), actor=raced.actor)


def test_a_block_grows_round_a_round_inserted_into_it(club):
    club.score_by(best_results=[{"from": 1, "to": 2, "best": 1}, {"from": 3, "to": 5, "best": 2}])
    rounds.add_round(season=club.season, number=2, actor=club.actor)
    assert club.season.scoring.drivers.best_results == (Block(1, 3, 1), Block(4, 6, 2))


def test_a_cancelled_round_keeps_its_number_and_counts_again_when_reinstated(raced):
    rounds.cancel_round(round_=raced.round(2), note="Snow", actor=raced.actor)
    assert (raced.points(), raced.round(3).name) == ({"Ana": 10, "Bo": 6}, "Mill")
    with refused("round_cancelled"):
        raced.publish(2, "Ana", reason="Again")
    rounds.reinstate_round(round_=raced.round(2), actor=raced.actor)
    assert_nothing_changed_race(raced)


def test_a_postponed_round_waits_while_the_next_is_raced(club):
    rounds.update_round(round_=club.round(2), date=dt.date(2027, 2, 1), actor=club.actor)
    rounds.postpone_round(round_=club.round(1), date=None, note="Flu", actor=club.actor)
    assert next_round(club.season).name == "Quarry"
    rounds.postpone_round(
        round_=club.round(1), date=dt.date(2027, 1, 20), note="", actor=club.actor
    )
    assert next_round(club.season).name == "Harbour"


def test_a_shortened_round_may_pay_half(club):
    club.publish(1, "Ana Bo Cleo Dev")
    rounds.shorten_round(
        round_=club.round(1), laps=2, multiplier=Fraction(1, 2), note="Late", actor=club.actor
    )
    assert club.points() == {"Ana": 5, "Bo": 3, "Cleo": 2, "Dev": 1.5}
    assert club.points("teams") == {"Comet": 8, "Heron": 3.5}


def test_the_limits_on_rounds_and_laps_hold(club):
    rounds.add_round(season=club.season, number=200, actor=club.actor)
    for options, code in (
        ({}, "too_many_rounds"),
        ({"number": 1}, "too_many_rounds"),
        ({"number": 9, "laps": 21}, "too_many_laps"),
    ):
        with refused(code):
            rounds.add_round(season=club.season, actor=club.actor, **options)


@pytest.mark.parametrize(("old", "new"), [(3, 4), (4, 3), (1, 2), (2, 1)])
def test_a_round_moved_within_its_block_stays_in_it(club, old, new):
    club.score_by(best_results=[{"from": 1, "to": 2, "best": 1}, {"from": 3, "to": 4, "best": 1}])
    rounds.move_round(round_=club.round(old), number=new, actor=club.actor)
    assert club.season.scoring.drivers.best_results == (Block(1, 2, 1), Block(3, 4, 1))
