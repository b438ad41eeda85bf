"""The rule sets, and the document in which a season or a race keeps its copy of one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any


class GridMethod(StrEnum):
    TIMED_LAP = "timed_lap"
    D20 = "d20"
    REVERSED_STANDINGS = "reversed_standings"
    TYPED = "typed"


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Every setting. The defaults are the Ligue Prout's, or ours where its rules are silent."""

    # The set that these settings started from.
    name: str = "prout"
    laps: int = 3
    grid: GridMethod = GridMethod.TIMED_LAP
    great_start_from: int = 20
    one_lane_change_at_start: bool = True
    most_gears_dropped: int = 4
    # O2, on a straight. If not, the order of arrival decides.
    inside_plays_first: bool = True
    built_cars: bool = True
    weather: bool = True
    tyre_choice: bool = True
    slipstream: bool = True
    # C2
    car_points: int = 20
    most_tyre_points: int = 14
    most_other_points: int = 7
    # Q7: whether an engine of more than 5 points has the third qualifying point too.
    larger_engines_too: bool = True
    # Q8: the figure when it is cold, and then pairs of the temperature from which another holds.
    cold_engine_figure: int = 3
    engine_figures: tuple[tuple[int, int], ...] = ((15, 4), (30, 5))
    # D3: whether the race takes its engine figure from the temperature too.
    temperature_in_race: bool = False
    # Q9: whether a car rolls for all debris on the circuit, and not just for what it crossed.
    roll_for_all_debris: bool = False


PROUT = RuleSet()
WEB = RuleSet(
    name="web",
    grid=GridMethod.D20,
    great_start_from=17,
    one_lane_change_at_start=False,
    most_gears_dropped=3,
    inside_plays_first=False,
)
RULE_SETS = {rules.name: rules for rules in (PROUT, WEB)}


def write_rules(rules: RuleSet) -> dict[str, Any]:
    """Every setting is written, so that a later change of a default leaves old copies alone."""
    figures = [list(pair) for pair in rules.engine_figures]
    return asdict(rules) | {"grid": rules.grid.value, "engine_figures": figures}


def read_rules(document: Mapping[str, Any]) -> RuleSet:
    """A setting that is newer than the document comes from the set that it names."""
    rules = replace(RULE_SETS[document.get("name", PROUT.name)], **document)
    figures = tuple(sorted((celsius, figure) for celsius, figure in rules.engine_figures))
    return replace(rules, grid=GridMethod(rules.grid), engine_figures=figures)
