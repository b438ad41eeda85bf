"""The rule sets, and the document in which a season or a race keeps its copy of one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from engine.settings import Group, between, setting, settings_of
from engine.words import gettext_noop as _


class GridMethod(StrEnum):
    TIMED_LAP = "timed_lap"
    D20 = "d20"
    REVERSED_STANDINGS = "reversed_standings"
    TYPED = "typed"


GRID_METHODS = {
    GridMethod.TIMED_LAP: _("A timed lap"),
    GridMethod.D20: _("A d20 each"),
    GridMethod.REVERSED_STANDINGS: _("Reversed standings"),
    GridMethod.TYPED: _("Typed in"),
}
MOST_LAPS = 20
# In one part of a car.
MOST_PART_POINTS = 40
# The highest d20 that does harm. At 0 none does.
FIGURE = between(0, 20)


class Damage(NamedTuple):
    """D1 to D3: a figure for each of the d20s that follow a move."""

    debris: int
    collision: int
    engine: int


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Every setting. The defaults are the Ligue Prout's, or ours where its rules are silent."""

    # The set that these settings started from.
    name: str = "prout"
    laps: int = setting(3, Group.RACE, _("Laps, unless the round says"), span=between(1, MOST_LAPS))
    grid: GridMethod = setting(
        GridMethod.TIMED_LAP, Group.EVENING, _("The grid comes from"), choices=GRID_METHODS
    )
    weather: bool = setting(True, Group.RACE, _("Weather"))
    slipstream: bool = setting(True, Group.RACE, _("Slipstream"))
    # S2, S3, G3 and O2
    great_start_from: int = setting(
        20, Group.RACE, _("Lowest roll for a great start"), span=between(2, 20)
    )
    one_lane_change_at_start: bool = setting(
        True, Group.RACE, _("At most one lane change at the start")
    )
    most_gears_dropped: int = setting(
        4, Group.RACE, _("Most gears dropped at once"), span=between(1, 4)
    )
    inside_plays_first: bool = setting(
        True,
        Group.RACE,
        _("Of level cars on a straight, the inside one plays first"),
        help=_("If not, the first to arrive does."),
    )
    # C2
    built_cars: bool = setting(True, Group.CARS, _("Players build their cars"))
    car_points: int = setting(
        20, Group.CARS, _("Points in a car"), span=between(6, 6 * MOST_PART_POINTS)
    )
    most_tyre_points: int = setting(
        14, Group.CARS, _("Most in tyres"), span=between(1, MOST_PART_POINTS)
    )
    most_other_points: int = setting(
        7, Group.CARS, _("Most in any other part"), span=between(1, MOST_PART_POINTS)
    )
    tyre_choice: bool = setting(True, Group.CARS, _("Players choose their tyres"))
    # Q7 to Q9
    cold_engine_figure: int = setting(
        3, Group.QUALIFYING, _("Engine figure when it is cold"), span=FIGURE
    )
    engine_figures: tuple[tuple[int, int], ...] = setting(
        ((15, 4), (30, 5)),
        Group.QUALIFYING,
        _("Engine figures from a temperature on"),
        help=_("°C and figure, a line each. The default table is ours, not the Ligue Prout's."),
        span=FIGURE,
    )
    larger_engines_too: bool = setting(
        True,
        Group.QUALIFYING,
        _("An engine of more than 5 points qualifies with 3, as one of 5 does"),
    )
    roll_for_all_debris: bool = setting(
        False, Group.QUALIFYING, _("Roll for all debris on the circuit, crossed or not")
    )
    # D1 to D3
    temperature_in_race: bool = setting(
        False, Group.RACE, _("The temperature sets the engine figure in the race too")
    )
    debris_figure: int = setting(
        4, Group.DAMAGE, _("Highest d20 on which debris costs handling"), span=FIGURE
    )
    wet_debris_figure: int = setting(5, Group.DAMAGE, _("For debris in rain"), span=FIGURE)
    qualifying_debris_figure: int = setting(
        4, Group.DAMAGE, _("For debris on a qualifying lap"), span=FIGURE
    )
    collision_figure: int = setting(
        1, Group.DAMAGE, _("Highest d20 on which a collision costs bodywork"), span=FIGURE
    )
    wet_collision_figure: int = setting(2, Group.DAMAGE, _("For a collision in rain"), span=FIGURE)
    engine_figure: int = setting(
        4,
        Group.DAMAGE,
        _("Highest d20 on which a top roll harms the engine"),
        help=_("It also holds in qualifying, where no temperature is given."),
        span=FIGURE,
    )
    wet_engine_figure: int = setting(3, Group.DAMAGE, _("For the engine in rain"), span=FIGURE)

    def stalls(self, roll: int) -> bool:
        """S1: return whether the start's d20 stalls a car."""
        return roll == 1

    def damage(self, *, wet: bool) -> Damage:
        if wet:
            return Damage(self.wet_debris_figure, self.wet_collision_figure, self.wet_engine_figure)
        return Damage(self.debris_figure, self.collision_figure, self.engine_figure)


SETTINGS = settings_of(RuleSet)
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
    """Return the rules as JSON. Every setting is written, so a new default changes no old copy."""
    figures = [list(pair) for pair in rules.engine_figures]
    return asdict(rules) | {"grid": rules.grid.value, "engine_figures": figures}


def read_rules(document: Mapping[str, Any]) -> RuleSet:
    """Return stored rules. A setting that they lack comes from the set that they name."""
    rules = replace(RULE_SETS[document.get("name", PROUT.name)], **document)
    figures = tuple(sorted((celsius, figure) for celsius, figure in rules.engine_figures))
    return replace(rules, grid=GridMethod(rules.grid), engine_figures=figures)
