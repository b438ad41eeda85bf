"""Strings are marked for translation, although English is the only language so far."""

import ast
import re

import pytest

from tests.servers import ROOT

PACKAGES = ("clubsite", "engine", "league", "pitboard", "qualifying", "races")
TEMPLATES = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.html"))
_NOT_WORDS = r"\{% blocktranslate.*?endblocktranslate %\}|\{%.*?%\}|\{\{.*?\}\}|&\w+;|Pitboard"


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_a_template_has_no_bare_words(path):
    text = path.read_text("utf-8")
    text = re.sub(r"<[^>]*>", "", re.sub(_NOT_WORDS, "", text, flags=re.DOTALL))
    assert re.findall(r"[A-Za-z]{2,}", text) == []


def test_every_message_and_refusal_is_marked():
    bare, seen = [], 0
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in (
                "Refusal",
                "Message",
                "RowRefusal",
            ):
                seen += 1
                bare += [
                    a.value for a in call.args if isinstance(a, ast.Constant) and " " in a.value
                ]
    assert (bare, seen > 100) == ([], True)
