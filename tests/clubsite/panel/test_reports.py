"""Race reports: what Markdown may put on a page, the first draft, and the panel's page."""

import html
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubsite.panel.report_draft import first_draft
from clubsite.ui.markup import escape, render_report
from league import limits
from league.names import tidy
from league.services import leagues, people, results, seasons
from league.services.reports import set_report
from tests.club import race
from tests.clubsite.forms import confirm, send, visit, words

LINK = '<a href="{}" rel="nofollow ugc">{}</a>'
_TAG = re.compile(
    r"</?(p|br|hr|em|strong|s|ul|ol|li|blockquote|pre|code|h[3-6]|a|table|thead|tbody|tr|th|td)"
    r'( (href="(?i:https?://|mailto:)|rel="|title="|class="|start="|tabindex=")[^"<>]*")*>'
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Ana**\nwon", "<strong>Ana</strong><br>\nwon"),
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("[a](https://example.org)", LINK.format("https://example.org", "a")),
        ("<kim@example.org>", LINK.format("mailto:kim@example.org", "kim@example.org")),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("[a](&#106;avascript:x)", "[a](javascript:x)"),
        ("[a](/admin/) [b](//example.org)", "[a](/admin/) [b](//example.org)"),
        ("![a](data:image/png;base64,AA)", "![a](data:image/png;base64,AA)"),
        ("![Grid](https://example.org/a.png)", LINK.format("https://example.org/a.png", "Grid")),
        ("[![a](https://example.org/a.png)](http://b.test)", LINK.format("http://b.test", "a")),
    ],
)
def test_a_paragraph_holds_text_and_safe_links_only(text, expected):
    assert render_report(text) == f"<p>{expected}</p>\n"


def test_headings_start_below_the_pages_own_and_skip_no_level():
    assert re.findall(r"<(h\d)>", render_report("# a\n#### b\n# c")) == ["h3", "h4", "h3"]
    every = "\n".join("#" * level + " a" for level in range(1, 7))
    assert re.findall(r"<h(\d)>", render_report(every)) == list("345666")


def test_a_table_is_aligned_without_an_inline_style():
    assert '<td class="right">10</td>' in render_report("Pts|\n--:|\n10|")


_PIECES = (
    *"[]()!<>*_`\"'\\|#-\n ",
    *("```", "](", "![", "|:-:|", "\n\n", "1. ", "&lt;", "&#x6a;", "<script>", "<b onclick=x>"),
    *("javascript:", "data:", "https://a.test", "mailto:", "[a](", " onload="),
)


@given(st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))
def test_whatever_is_written_only_known_tags_come_out(text):
    assert re.findall(r"<[^>]*>?", _TAG.sub("", render_report(text).replace('href=""', ""))) == []


@pytest.mark.parametrize(
    "text",
    [
        ">" * limits.REPORT_LENGTH,
        f"[a]: https://a.test/{'a' * 9000}\n\n{'[a] ' * 2500}",
        (f"{'a|' * 250}\n{'-|' * 250}\n" + "a\n" * 250 + "\n") * 13,
        "*" * 9000 + "a" + "*" * 9000,
    ],
    ids=["quotes", "references", "cells", "emphasis"],
)
def test_a_small_report_cannot_make_a_huge_page(text):
    assert len(render_report(text)) < 50 * limits.REPORT_LENGTH


@given(st.lists(st.sampled_from((*_PIECES, *"~+=.&a", "2)")), min_size=1).map("".join).map(tidy))
def test_an_escaped_name_is_shown_as_it_is(name):
    shown = render_report(escape(f"{name} won."))
    assert shown.count("<") == 2
    assert html.unescape(shown) == f"<p>{name} won.</p>\n".replace("<p> ", "<p>")


def test_the_first_draft_tells_the_result_after_rulings(club):
    assert first_draft(club.round(1)) == ""
    ana, bo, cleo, dev = race(1, "Ana Bo Cleo Dev:out")
    rows = [replace(ana, pole=True), replace(bo, grid=4), cleo, replace(dev, position=None)]
    results.publish_result(opened=club.open(1), rows=rows, actor=club.actor)
    club.rule("disqualify", "Ana", 1)
    people.update(named=club.named("Bo"), name="[Bo](https://a.test)", actor=club.actor)
    assert first_draft(club.round(1)).split("\n\n") == [
        r"\[Bo\](https://a.test) won from P4 on the grid. Second place went to Cleo.",
        "Pole position went to Ana. Out before the flag: Dev. The stewards disqualified Ana.",
        "## The championship",
        r"After this round, \[Bo\](https://a.test) leads with 10 pts.",
    ]


def test_the_draft_is_in_the_leagues_language_whatever_the_panels(panel, club):
    leagues.update_league(league=club.league, language="fr", actor=club.actor)
    club.score_by(points=[2.5])
    club.publish(1, "Ana")
    address = visit(panel, "report", club.season, club.round(1)).request["PATH_INFO"]
    page = panel.get(f"{address}?draft", headers={"Accept-Language": "en"})
    assert "Write the race report" in page.text
    assert ("## Le championnat" in page.text, "2,5" in page.text) == (True, True)


@pytest.mark.slow
def test_a_commissioner_starts_from_the_draft_previews_and_saves(panel, club):
    club.publish(1, "Ana Bo")
    seasons.close_season(season=club.season, actor=club.actor)
    blank = visit(panel, "report", club.season, club.round(1))
    assert 'href="?draft=1"' in blank.text
    preview = send(panel.get(f"{blank.request['PATH_INFO']}?draft=1"))
    assert ("<h3>The championship</h3>" in preview.text, club.round(1).report) == (True, "")
    confirm(preview)
    page = words(panel.get(club.round(1).get_absolute_url()))
    assert "Race report Ana won. Second place went to Bo." in page
    assert "Read the race report" in words(panel.get(club.league.get_absolute_url()))

    removal = send(visit(panel, "report", club.season, club.round(1)), report="")
    assert "The round will have no report" in words(removal)
    confirm(removal)
    assert "Race report" not in words(panel.get(club.round(1).get_absolute_url()))


def test_neither_a_rivals_report_nor_a_long_one_loses_what_was_typed(panel, club):
    opened = visit(panel, "report", club.season, club.round(1))
    too_long = send(opened, report="z" * 20_001)
    assert ("at most 20000 characters" in too_long.text, "z" * 20_001 in too_long.text) == (
        True,
        True,
    )
    set_report(round_=club.round(1), text="Theirs.", actor=club.actor)
    clash = send(opened, report="Mine.")
    assert (clash.status_code, "Mine." in clash.text, club.round(1).report) == (
        409,
        True,
        "Theirs.",
    )
