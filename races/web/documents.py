"""Reads stored set-ups and events. Each turn meets the same ones again, so they are cached."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from engine import load_board
from engine.boards.board import Board
from engine.racing.events import Event
from engine.racing.setup import Setup
from engine.records.record import KINDS, read_setup
from engine.records.values import build


def read_stored_setup(document: Mapping[str, Any], board: str) -> Setup:
    return _setup(json.dumps(document), load_board(board))


def read_events(documents: Iterable[Mapping[str, Any]]) -> list[Event]:
    """Read stored events. The engine wrote them, so their cars and cells are not checked again."""
    return [
        _event(*[(k, tuple(v) if isinstance(v, list) else v) for k, v in document.items()])
        for document in documents
    ]


@lru_cache(maxsize=128)
def _setup(text: str, board: Board) -> Setup:
    return read_setup(json.loads(text) | {"board": board.text})


@lru_cache(maxsize=8192)
def _event(*facts: tuple[str, Any]) -> Event:
    document = dict(facts)
    return build(KINDS[document["event"]], document, "event")
