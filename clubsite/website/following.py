"""Which season and round a table shows, when its address names neither."""

from league.queries.current import seasons_in_play
from league.queries.seasons import coming_round, last_round

__all__ = ["coming_round", "last_round", "seasons_in_play"]
