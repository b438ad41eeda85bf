"""Fuzzes the readers of boards and of records. Anything but their own error stops it.

`pip install atheris`, and then `python -m benchmarks.fuzz board|record -max_total_time=120`.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["engine"]):
    import engine

BOARD = (Path(__file__).parent.parent / "docs" / "engine.md").read_text("utf-8")
BOARD = BOARD.partition("```board\n")[2].partition("```")[0]


def board(content: bytes) -> None:
    # A remembered board would run no code for the fuzzer to see.
    engine.load_board.cache_clear()
    with suppress(engine.BoardError):
        engine.load_board(content.decode(errors="surrogateescape"))


def record(content: bytes) -> None:
    with suppress(engine.RecordError):
        engine.verify(content)


def main() -> None:
    race = engine.Race(engine.load_board(BOARD), ["Ada"], dice=engine.SeededDice(1), laps=1)
    readers = {"board": (board, BOARD), "record": (record, engine.write_record(engine.drive(race)))}
    reader, example = readers[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "example").write_text(example, "utf-8")
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], reader)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
