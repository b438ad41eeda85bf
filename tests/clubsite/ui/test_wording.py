"""What is stored as code is shown as words, and names are shown as they were written."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from clubsite.ui.sentences import sentence
from league.models import Circuit
from league.services import people
from league.words import Message
from tests.clubsite.forms import send, visit, words

EMPTY = Message("empty", "it is empty.")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (EMPTY, "It is empty."),
        (EMPTY.at("results.csv"), "results.csv: it is empty."),
        (EMPTY.at(Message("line", "line %(line)s", line=3)), "Line 3: it is empty."),
        (EMPTY.at(Message("tab", "%(file)s, tab 1", file="a.ods")), "a.ods, tab 1: it is empty."),
        (Message("banned", "%(name)s is banned.", name="de Vries"), "de Vries is banned."),
        ("plain text", "Plain text"),
    ],
)
def test_a_sentence_gets_a_capital_unless_it_opens_with_a_name(message, expected):
    with translation.override("en"):
        assert sentence(message) == expected


def test_the_panel_names_a_refused_file_as_it_is_called(panel, club):
    file = SimpleUploadedFile("results.csv", b"round,driver,position\n1,Ana,1\n1,Bo,1\n")
    page = send(visit(panel, "import", club.league.slug), file=file)
    assert ("results.csv, row 3" in words(page), "Results.csv" in page.text) == (True, False)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "rain 1\u20135, changeable 6, sun 7\u201320"),
        ("fr", "pluie 1\u20135, variable 6, beau temps 7\u201320"),
    ],
)
def test_a_circuits_weather_table_is_in_words(client, club, language, expected):
    facts = {"name": "Spa", "weather_table": "rain=1-5 changeable=6 sun=7-20"}
    spa = people.add(model=Circuit, league=club.league, actor=club.actor, **facts)
    address = f"/harbour-club/circuits/{spa.public_id}/"
    assert expected in words(client.get(address, headers={"Accept-Language": language}))


def test_the_change_log_labels_each_cell_with_its_column(panel):
    page = panel.get("/admin/league/change/").text
    assert ('data-label="when"' in page, 'data-label="Select record"' in page) == (True, False)
