"""Title odds from simulated endings. NumPy is loaded only by the process that works them out."""

from dataclasses import dataclass

from league.scoring.rows import Side
from league.titles.outlook import Outlook

ENDINGS = 20_000


@dataclass(frozen=True, slots=True)
class Odds:
    endings: int
    # The share of endings won, by name. A shared title is split.
    chances: dict[Side, dict[str, float]]


def title_odds(outlook: Outlook, seed: int, endings: int = ENDINGS) -> Odds:
    from league.titles.odds.simulation import simulate  # noqa: PLC0415

    return simulate(outlook, seed, endings)
