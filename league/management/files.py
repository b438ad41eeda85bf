"""The arguments that say how to read a results file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from league import limits
from league.names import name_key, tidy
from league.scoring.rules import Scoring
from league.sheets.reading import open_book, read_sheets
from league.sheets.row_a_driver import PLACES, POINTS
from league.sheets.scoring_file import read_scoring_file
from league.sheets.sheet import Sheet
from league.words import Message


def add_file_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", metavar="FILE", help="results, as CSV, TSV, xlsx or ods")
    parser.add_argument("--scoring", metavar="FILE", help="the scoring, as JSON")
    parser.add_argument("--tab", action="append", help="read only this tab of a workbook")
    parser.add_argument(
        "--cells", choices=(PLACES, POINTS), help="what a sheet with rounds across holds"
    )
    parser.add_argument(
        "--encoding", help="for a text file that is not UTF-8, UTF-16 or Windows-1252"
    )


def read_files(options: Mapping[str, Any]) -> tuple[list[Sheet], Scoring | None, list[Message]]:
    answers = {key: options[key] for key in ("cells", "dates", "encoding") if options.get(key)}
    book = open_book(*read_file(options["file"]), answers)
    tabs = {name_key(tab.name): tab for tab in book.tabs}
    for wanted in options["tab"] or ():
        if name_key(wanted) not in tabs:
            names = ", ".join(tab.name for tab in book.tabs) or "none"
            raise CommandError(
                f"{options['file']} has no tab “{wanted}”. Its tabs of results: {names}."
            )
    chosen = [tabs[key] for key in dict.fromkeys(map(name_key, options["tab"] or tabs))]
    scoring = (
        read_scoring_file(*read_file(options["scoring"])) if options["scoring"] else book.scoring
    )
    return (
        read_sheets(chosen, answers, may_be_empty=bool(scoring and scoring.has_totals)),
        scoring,
        list(book.notes),
    )


def read_file(name: str) -> tuple[str, bytes]:
    try:
        with Path(name).open("rb") as file:
            # One byte past the limit is enough to refuse it.
            return tidy(Path(name).name), file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}.") from None
