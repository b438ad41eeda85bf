"""Scoring as a JSON file, or as a workbook's tab of keys and values."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal

from league.scoring.document import read_scoring, write_scoring
from league.scoring.rules import Scoring
from league.scoring.values import repeated_key
from league.sheets.files.tabs import Tab
from league.sheets.files.text import check_size, decode, without_fence
from league.words import Refusal, located
from league.words import gettext_noop as _

TAB_HEADINGS = ("scoring", "value")
_LISTS = ("rulings", "carried_in", "official")
# What people add to JSON that they write by hand. Quoted text is matched first, to be left alone.
_QUOTED = r'("(?:[^"\\]|\\.)*+")'
_LIBERTIES = (re.compile(_QUOTED + r"|//[^\r\n]*"), re.compile(_QUOTED + r"|,(?=\s*+[\]}])"))


def read_scoring_file(file: str, content: bytes) -> Scoring:
    with located(file):
        check_size(len(content))
        return read_scoring(_parse(without_fence(decode(content)).replace("\xa0", " ")))


def is_scoring_tab(tab: Tab) -> bool:
    return tuple(tab.lines[0].cells) == TAB_HEADINGS


def read_scoring_tab(tab: Tab) -> Scoring:
    document: dict[str, object] = {}
    lists: dict[str, list[object]] = {key: [] for key in _LISTS}
    for line in tab.lines[1:]:
        with located(tab.row(line.number)):
            key, value = line.cell(0), _parse(line.cell(1))
            if key in document:
                raise repeated_key(key)
        if key in lists:
            lists[key].append(value)
        else:
            document[key] = value
    with located(tab.place):
        return read_scoring(document | lists)


def scoring_tab_rows(scoring: Scoring) -> list[tuple[str, str]]:
    """Return a row for each key, and one for each ruling, since a cell holds only so much."""
    return [
        (key, json.dumps(item, ensure_ascii=False))
        for key, value in write_scoring(scoring).items()
        for item in (value if key in _LISTS else [value])
    ]


def _parse(text: str) -> object:
    if not text.strip():
        template = _('it is empty. The least that it can hold is {"points": [10, 6, 4, 3, 2, 1]}.')
        raise Refusal("empty_scoring", template)
    for liberty in _LIBERTIES:
        text = liberty.sub(r"\1", text)
    try:
        return json.loads(
            text, parse_float=Decimal, object_pairs_hook=_without_repeats, strict=False
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            "not_json",
            _(
                "line %(line)s, character %(column)s is not valid JSON. Look there for a missing "
                "or spare comma, bracket or quotation mark."
            ),
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise Refusal("not_scoring", _("this is not a scoring file.")) from None


def _without_repeats(pairs: Sequence[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise repeated_key(key)
        found[key] = value
    return found
