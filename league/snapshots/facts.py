"""All that a season's standings follow from, held in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.scoring.points import Points
from league.scoring.rows import Row, Side
from league.scoring.rules import Scoring
from league.snapshots.shapes import RoundShape


@dataclass(frozen=True, slots=True)
class Identity:
    id: str
    colour: str = ""


@dataclass(frozen=True, slots=True)
class Decision:
    """A ruling that stands, of any effect."""

    effect: str
    side: Side
    name: str
    round: int | None
    points: Points | None
    places: int | None
    reason: str


@dataclass(frozen=True)
class Facts:
    # Published rows, after disqualifications and losses of places.
    rows: Sequence[Row]
    scoring: Scoring
    rounds: Mapping[int, RoundShape]
    identities: Mapping[tuple[Side, str], Identity]
    decisions: Sequence[Decision]
