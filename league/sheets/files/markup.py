"""Tables in a web page, a wiki's source or a forum's BBCode."""

import re
from collections.abc import Iterator
from html import escape

import lxml.html
from lxml.etree import LxmlError

from league import limits
from league.names import tidy
from league.sheets.files.archives import check_area
from league.sheets.files.tabs import TabRow, filled_lines

_HTML = re.compile(r"\s*<(?s:.*?)<t[dh][\s>]", re.IGNORECASE)
_WIKI = re.compile(r"^[ \t]*\{\|", re.MULTILINE)
_BBCODE = re.compile(
    r"\[(/?)(table|tr|td|th|b|i|u|s|url|color|size|center)\b[^\[\]]*\]", re.IGNORECASE
)
_TITLES = ("caption", "h1", "h2", "h3", "h4", "h5", "h6", "p")
# In order, since links and templates hold the bars that would otherwise part cells.
_WIKI_AS_HTML = (
    (r"\[\[(?:File|Image|Fichier|Archivo):[^\[\]]*\]\]|'{2,}|<ref[^<>]*(?:/>|>[^<]*</ref>)", ""),
    (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1"),
    (r"(?i)\{\{(?:abbr|tooltip|nowrap|small|nobr)\|([^{}|]*)[^{}]*\}\}", r"\1"),
    (r"(?i)\{\{sup\|([^{}]*)\}\}", r"<sup>\1</sup>"),
    (r"(?i)\{\{F1 race position\|([^{}|]*)[^{}]*\}\}", r"\1"),
    (r"\{\{[^{}]*\}\}", ""),
    (r"\|\||!!", "\n| "),
    (r"(?m)^=+([^=\n]*)=+", r"<h2>\1</h2>"),
    (r"(?m)^[ \t]*\{\|.*", "<table><tr>"),
    (r"(?m)^[ \t]*\|\+(.*)", r"</tr><caption>\1</caption><tr>"),
    (r"(?m)^[ \t]*\|-.*", "</tr><tr>"),
    (r"(?m)^[ \t]*\|\}", "</tr></table>"),
    (r"(?m)^[ \t]*[|!](?:([^|<>\n]*)\|)?(.*)", r"<td \1>\2</td>"),
)


def read_lines(text: str) -> list[TabRow]:
    """Return the rows of the text's tables, under their titles. Plain text has none."""
    if _WIKI.search(text):
        for pattern, tags in _WIKI_AS_HTML:
            text = re.sub(pattern, tags, text)
    elif re.search(r"\[/t[dh]\]", text, re.IGNORECASE):
        titled = re.sub(r"(?im)^(?!.*\[/?t(?:able|[rdh])\b)(.+)$", r"<p>\1</p>", escape(text))
        text = _BBCODE.sub(r"<\1\2>", titled)
    elif not (_HTML.match(text) or re.search(r"</t[dh]>\s*</tr>", text, re.IGNORECASE)):
        return []
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
        page = lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except LxmlError:
        return []
    return filled_lines(enumerate(_rows(page), start=1))


def _rows(page: lxml.html.HtmlElement) -> Iterator[list[str]]:
    for hidden in page.xpath("//style | //script | //*[contains(@style, 'display:none')]"):
        if hidden.getparent() is not None:
            hidden.drop_tree()
    # Run together, a first place and its footnote 2 would be twelfth.
    for raised in page.iter("sup"):
        raised.text = "^" + (raised.text or "")
    for line_break in page.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    room = limits.FILE_CELLS
    for element in page.iter("table", *_TITLES):
        if element.tag in _TITLES[1:] and not element.xpath("ancestor::table[not(.//table)]"):
            yield [tidy(element.text_content())[: limits.NAME_LENGTH]]
        # One that holds another only lays out the page.
        elif element.tag == "table" and element.find(".//table") is None:
            yield from ([tidy(caption.text_content())] for caption in element.iter("caption"))
            for cells in _table_rows(element):
                check_area(1, len(cells), room)
                room -= len(cells)
                yield cells
            yield []


def _table_rows(table: lxml.html.HtmlElement) -> Iterator[list[str]]:
    """Yield rows as a workbook gives them: a cell that spans rows is in each of them."""
    carried: dict[int, tuple[str, int]] = {}
    for row in table.iter("tr"):
        cells = {index: text for index, (text, _left) in carried.items()}
        carried = {n: (text, left - 1) for n, (text, left) in carried.items() if left > 1}
        index = 0
        for cell in row.iterchildren("td", "th"):
            while index in cells:
                index += 1
            cells[index] = tidy(cell.text_content())
            if (height := _span(cell, "rowspan")) > 1:
                carried[index] = cells[index], height - 1
            index += _span(cell, "colspan")
            if index > limits.FILE_COLUMNS:
                break
        if cells:
            yield [cells.get(index, "") for index in range(max(cells) + 1)]


def _span(cell: lxml.html.HtmlElement, name: str) -> int:
    found = re.match(r"\d{1,3}", cell.get(name, ""))
    return max(int(found[0]), 1) if found else 1
