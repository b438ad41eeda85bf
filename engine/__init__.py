"""The game of Formule Dé, in plain Python. docs/rules.md gives each clause that is cited here.

The names in `__all__` are public: docs/engine.md describes them.
"""

from engine.boards.board import BoardError
from engine.boards.reading import load_board
from engine.routes import reachable

__all__ = ["BoardError", "load_board", "reachable"]
