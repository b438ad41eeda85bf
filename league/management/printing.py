"""What commands print about a league: its standings, and who can see it."""

import json
from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.management import CommandParser

from league.models import League
from league.sheets.writing import Table, to_csv

Lines = Sequence[Mapping[str, Any]]
_KEYS = ("position", "name", "points")


def audience(league: League) -> str:
    if league.is_public:
        return "public: anyone can see it"
    return "private: only its commissioners and the site's owners can see it"


def add_table_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "--after", type=_round, metavar="ROUND", help="as they were after this round"
    )
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table")


def _round(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"“{text}” is not a round. Give its number: 1, 2, 3…")
    return int(text)


def format_standings(drivers: Lines, teams: Lines, form: str) -> str:
    tables = {
        name: [{key: line[key] for key in _KEYS} for line in lines]
        for name, lines in (("drivers", drivers), ("teams", teams))
    }
    if form == "json":
        return json.dumps(tables, ensure_ascii=False, indent=2)
    if form == "csv":
        rows = [[name, *line.values()] for name, lines in tables.items() for line in lines]
        return to_csv(Table(("table", *_KEYS), rows))
    text = "\n\n".join(_columns(name.title(), lines) for name, lines in tables.items() if lines)
    return text or "No results yet."


def _columns(title: str, lines: Lines) -> str:
    width = max(len(line["name"]) for line in lines)
    rows = [
        f"{line['position'] or '-':>3}  {line['name']:<{width}}  {line['points']:>8}"
        for line in lines
    ]
    return "\n".join([title, *rows])
