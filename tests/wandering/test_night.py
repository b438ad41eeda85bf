import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.wandering.night import NightMachine


@pytest.mark.slow
def test_a_race_night_in_any_order_keeps_its_grid_true_and_owes_nobody_a_form(db):
    quick = settings(max_examples=7, stateful_step_count=15)
    run_state_machine_as_test(NightMachine, settings=quick)
