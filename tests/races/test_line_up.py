"""P1: the stands that were chosen become boxes of the board, in the same order."""

import pytest

from engine import load_board
from qualifying.queries.pits import Stand
from races.line_up import fit_stands, line_up
from races.steps import DeskProgress
from tests.races.bots import SMALL

# The board has two stands of two boxes.
BY_THE_ENTRY, BY_THE_EXIT = {2, 3}, {4, 7}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stands", "comet", "heron", "exit_at_first", "comets_boxes"),
    [
        (2, 1, 2, False, BY_THE_ENTRY),
        (2, 1, 2, True, BY_THE_EXIT),
        (5, 5, 1, False, BY_THE_EXIT),
        (5, 2, 3, False, BY_THE_ENTRY),
        (5, 1, 3, True, BY_THE_EXIT),
    ],
)
def test_the_stand_nearer_the_exit_has_the_boxes_nearer_the_exit(
    evening, stands, comet, heron, exit_at_first, comets_boxes
):
    evening.open_pits(stands, comet, heron, exit_at_first=exit_at_first)
    evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    setup, _crews = line_up(DeskProgress(evening.night), load_board(SMALL))
    boxes = {car.name: car.box for car in setup.entrants}
    assert {boxes["Ana"], boxes["Bo"]} == comets_boxes
    assert set(boxes.values()) == BY_THE_ENTRY | BY_THE_EXIT


def test_neighbours_share_only_when_more_stands_are_taken_than_the_board_has():
    lane = [Stand(number, [] if number == 3 else ["a team"], False) for number in range(1, 6)]
    assert fit_stands(lane, 4) == {1: 0, 2: 1, 4: 2, 5: 3}
    assert fit_stands(lane, 3) == {1: 0, 2: 0, 4: 1, 5: 2}
