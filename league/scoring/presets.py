"""Scoring to start from."""

from league.scoring.rules import Rules, Scoring


def _for_both_tables(rules: Rules) -> Scoring:
    return Scoring(drivers=rules, teams=rules)


PRESETS = {
    "top-six": _for_both_tables(Rules(points=(10, 6, 4, 3, 2, 1))),
    "top-eight": _for_both_tables(Rules(points=(10, 8, 6, 5, 4, 3, 2, 1))),
    "formula-1": _for_both_tables(
        Rules(points=(25, 18, 15, 12, 10, 8, 6, 4, 2, 1), sprint_points=(8, 7, 6, 5, 4, 3, 2, 1))
    ),
}
DEFAULT = PRESETS["top-six"]
