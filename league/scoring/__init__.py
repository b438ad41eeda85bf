"""From results and rules to standings, in plain Python with exact fractions.

The names in `__all__` are public: docs/scoring.md describes them.
"""

from league.scoring.document import read_scoring
from league.scoring.rows import Row
from league.scoring.standings import score
from league.words import Refusal

__all__ = ["Refusal", "Row", "read_scoring", "score"]
