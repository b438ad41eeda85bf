"""A name that is written in two columns."""

from collections.abc import Sequence

from league.names import plain_words
from league.sheets.headings import Column, Header, as_header, column_named
from league.sheets.tabs import Line

_FIRST_NAME = frozenset(("firstname", "givenname", "forename", "prenom", "nombre"))


def with_full_names(header: Header, lines: Sequence[Line]) -> tuple[Header, list[Line]]:
    """Move first names in front of the surnames, which alone would make one driver of a family."""
    headings = header.line.cells
    firsts = (n for n, cell in enumerate(headings) if "".join(plain_words(cell)) in _FIRST_NAME)
    first = next(firsts, None)
    names = (n for n, cell in enumerate(headings) if column_named(cell) is Column.NAME)
    last = next((n for n in names if n != first), None)
    if first is None or last is None or Column.DRIVER in header.columns:
        return header, list(lines)

    def joined(line: Line) -> Line:
        name = f"{line.cell(first)} {line.cell(last)}".strip()
        return line.with_cells({first: "", last: name})

    body = [joined(line) for line in lines if line.cells != headings]
    return as_header(header.line.with_cells({first: ""})) or header, body
