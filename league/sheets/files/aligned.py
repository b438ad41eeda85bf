"""Text whose columns are lined up with spaces, as in a forum post."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from league import limits

_WIDE_GAP = re.compile(r"(?<=\S)\s{2,}(?=\S)")
_RULE = re.compile(r"[-=_+*~\s\u2500-\u257f]+")
_LONGEST_LINE = 4 * limits.FILE_COLUMNS


def is_aligned(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and bool(_WIDE_GAP.search(line))


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Cut each run of lines into cells. A line with no wide gap is a title, and ends the run."""
    lines = enumerate(text.replace("\xa0", " ").expandtabs().splitlines(), start=1)
    filled = [(n, line.rstrip()) for n, line in lines if line and not _RULE.fullmatch(line)]
    for is_table, run in groupby(filled, lambda pair: _is_a_row(pair[1])):
        numbers, texts = zip(*run, strict=True)
        yield from zip(numbers, _cut(texts) if is_table else ([t] for t in texts), strict=True)


def _is_a_row(line: str) -> bool:
    # The longest name may leave one space before its figures.
    return is_aligned(line) or bool(re.search(r"\D \d\d? \d\d?$", line[-20:]))


def _cut(lines: Sequence[str]) -> list[list[str]]:
    by_gaps = [_WIDE_GAP.split(line.strip()) for line in lines]
    spans = _spans(lines)
    # Typed in a proportional font, the gaps are wide but not in line.
    if len(set(map(len, by_gaps))) == 1 and len(by_gaps[0]) >= len(spans):
        return by_gaps
    by_place = [[line[start:end] for start, end in spans] for line in lines]
    return by_gaps if any(is_aligned(c) for cells in by_place for c in cells) else by_place


def _spans(lines: Sequence[str]) -> list[tuple[int, int]]:
    """Return where the columns are: between the places at which every line has a space."""
    inked = [" "] * min(max(map(len, lines)), _LONGEST_LINE)
    for word in (word for line in lines for word in re.finditer(r"\S+", line[: len(inked)])):
        inked[word.start() : word.end()] = "x" * len(word[0])
    spans: list[tuple[int, int]] = []
    for start, end in (run.span() for run in re.finditer("x+", "".join(inked))):
        if spans and start - spans[-1][1] == 1 and _are_one(lines, spans[-1], (start, end)):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
    return spans


def _are_one(lines: Sequence[str], *spans: tuple[int, int]) -> bool:
    """Say whether a single space is only that inside a name, or inside a heading."""
    are_headed = all(lines[0][start:end].strip() for start, end in spans)
    bodies = ["".join(line[start:end].strip() for line in lines[1:]) for start, end in spans]
    return not all(bodies) or not (are_headed or any(re.search(r"\d", body) for body in bodies))
