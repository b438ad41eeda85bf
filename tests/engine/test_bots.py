"""The three bots. How strong they are is measured in benchmarks/."""

from dataclasses import replace
from statistics import mean

import pytest

from engine import PROUT, WEB, Entrant, Race, ScriptedDice, SeededDice, drive, load_board
from engine.bots.driving import BOTS
from engine.cars import car_faults
from engine.racing import events as e
from tests.engine.any_race import check
from tests.engine.boards import CIRCUITS, PADDOCK, odd_board, read


@pytest.fixture(scope="module")
def board():
    return read(CIRCUITS[0])


@pytest.mark.slow
def test_alone_ace_laps_faster_than_club_and_club_than_rookie(board):
    def turns(bot):
        races = (Race(board, [bot], dice=SeededDice(seed), laps=1) for seed in range(25))
        cars = [drive(race, [bot]).classification[0] for race in races]
        return mean(car.turns for car in cars if car.status == "finished")

    assert turns("ace") < turns("club") < turns("rookie")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_bot_races_to_the_flag_within_the_rules_on_an_odd_board(seed):
    board = odd_board(seed, corners=1 + seed % 3, longest=8 + 3 * seed)
    board = load_board(board.text.replace("grid s1.M1", "grid s1.M1 s1.L1 s1.R1"))
    rules, weather = (PROUT, WEB)[seed % 2], ("sun", "rain", "changeable")[seed % 3]
    entrants = [Entrant(n, tyres=t) for n, t in zip("abc", ("soft", "wet", "hard"), strict=True)]
    for bots in (["ace"], list(BOTS)):
        race = Race(board, entrants, dice=SeededDice(seed), rules=rules, laps=5, weather=weather)
        check(drive(race, bots))


@pytest.mark.parametrize("name", list(BOTS))
@pytest.mark.parametrize(
    "changes",
    [{}, {"built_cars": False}, {"car_points": 8}, {"car_points": 30, "most_tyre_points": 4}],
)
def test_c2_a_bot_builds_a_legal_car(name, changes):
    rules = replace(PROUT, **changes)
    assert car_faults(BOTS[name].build(load_board(PADDOCK), rules, laps=3), rules) == []


def test_ace_spends_nothing_on_parts_that_the_rules_never_damage():
    rules = replace(PROUT, debris_figure=0, collision_figure=0, engine_figure=0)
    usual, safe = (BOTS["ace"].build(load_board(PADDOCK), each, laps=3) for each in (PROUT, rules))
    assert (safe.body, safe.engine, safe.handling) == (1, 1, 1)
    assert min(usual.body, usual.engine, usual.handling) > 1


@pytest.mark.slow
@pytest.mark.parametrize("name", list(BOTS))
def test_a_bot_knows_neither_the_dice_to_come_nor_the_boards_name(board, name):
    """Each decision is made again in a race that has no more rolls, on a board of another name."""
    race = drive(Race(board, "abc", dice=SeededDice(4), laps=1), [name])
    renamed = load_board(board.text.replace(f"name {board.name}", "name Elsewhere"))
    rolls = [event.roll for event in race.events if isinstance(event, e.Rolled)]
    again, bot = Race(renamed, "abc", dice=ScriptedDice(rolls), laps=1), BOTS[name]
    while again.due:
        left, again.dice.left = again.dice.left, []
        choice = bot.decide(again)
        again.dice.left = left
        again.play(choice)
    assert (renamed.name, again.events) == ("Elsewhere", race.events)


@pytest.mark.slow
def test_ace_comes_in_for_wet_tyres_in_the_rain_but_not_on_its_last_lap(board):
    def fitted(laps):
        race = Race(
            board, [Entrant("", tyres="hard")], dice=SeededDice(1), laps=laps, weather="rain"
        )
        return [each.tyres for each in drive(race, ["ace"]).events if isinstance(each, e.Serviced)]

    assert (fitted(1), fitted(3)[:1]) == ([], ["wet"])
