"""The arguments that say how to read a file. Each answers a question that the panel would ask."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from league import limits
from league.names import tidy
from league.scoring.rules import Scoring
from league.sheets.books import Book, open_book
from league.sheets.cells.marks import MARK_NAMES, mark_key
from league.sheets.checks import dead_heats
from league.sheets.reading import read_season
from league.sheets.roles.guesses import flag_key
from league.sheets.roles.likeness import Cells
from league.sheets.roles.orientation import Orientation
from league.sheets.scoring_file import read_scoring_file
from league.sheets.sheet import Sheet
from league.sheets.vocabulary import Role

_PLAIN_ANSWERS = ("cells", "dates", "encoding", "layout", "dead_heats", "round")


def add_sheet_arguments(parser: CommandParser, roles: type[StrEnum]) -> None:
    parser.add_argument(
        "--column",
        action="append",
        metavar="HEADING=ROLE",
        help=f"what a column holds, by its heading or as #3: {', '.join(roles)}",
    )
    parser.add_argument("--encoding", help="for text that is not UTF-8, UTF-16 or Windows-1252")


def add_file_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", metavar="FILE", help="results, as a spreadsheet, text or web page")
    parser.add_argument("--scoring", metavar="FILE", help="the scoring, as JSON")
    parser.add_argument("--tab", action="append", help="read only this tab, or this season of one")
    parser.add_argument("--cells", choices=[*map(str, Cells)], help="what the rounds' cells hold")
    parser.add_argument("--layout", choices=[*map(str, Orientation)], help="how the table runs")
    add_sheet_arguments(parser, Role)
    parser.add_argument(
        "--mark",
        action="append",
        metavar="MARK=MEANING",
        help=f"what an unknown mark or word means: {', '.join(MARK_NAMES)}",
    )
    parser.add_argument("--dead-heats", choices=dead_heats.CHOICES, help="how level cars score")


def flag_answers(options: Mapping[str, Any], roles: type[StrEnum] = Role) -> dict[str, str]:
    answers = {k.replace("_", "-"): str(options[k]) for k in _PLAIN_ANSWERS if options.get(k)}
    answers |= {flag_key(name): role for name, role in _pairs(options, "column", [*roles])}
    return answers | {mark_key(mark): word for mark, word in _pairs(options, "mark", [*MARK_NAMES])}


def _pairs(options: Mapping[str, Any], flag: str, choices: list[str]) -> Iterator[tuple[str, str]]:
    for pair in options.get(flag) or ():
        name, _, choice = (part.strip() for part in pair.rpartition("="))
        if not name or (choice := choice.lower().replace("-", "_")) not in choices:
            raise CommandError(
                f'--{flag} "{pair}" needs a name, =, and one of: {", ".join(choices)}.'
            )
        yield name, choice


def read_files(
    options: Mapping[str, Any], answers: Mapping[str, str], fallback: Scoring
) -> tuple[Book, list[Sheet], Scoring | None]:
    """Return the file, its season's sheets, and the scoring that came with it or beside it."""
    book = open_book(*read_file(options["file"]), answers)
    path = options["scoring"]
    given = read_scoring_file(*read_file(path)) if path else book.scoring
    return book, read_season(book, answers, given or fallback, options["tab"] or ()), given


def read_file(name: str) -> tuple[str, bytes]:
    try:
        with Path(name).open("rb") as file:
            # One byte past the limit is enough to refuse it.
            return tidy(Path(name).name), file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}.") from None
