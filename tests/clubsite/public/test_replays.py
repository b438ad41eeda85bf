import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from engine import verify
from league.models import Circuit
from league.services import people, results
from tests.clubsite.forms import send, visit, words
from tests.night import sign_up
from tests.races.bots import SMALL, publish, simulate


def answers(client, race):
    page = race.get_absolute_url()
    return {client.get(page + part).status_code for part in ("", "frames.json", "record.json")}


@pytest.mark.slow
def test_a_replay_is_public_only_once_its_result_is(panel, club, evening):
    stranger, preview, discarded = Client(), simulate(evening, preview=True), simulate(evening)
    assert (answers(stranger, discarded), answers(panel, discarded)) == ({404}, {200})
    results.discard_draft(opened=club.open(1), actor=club.actor)
    race = simulate(evening, seed="again")
    publish(evening)
    assert [answers(stranger, each) for each in (race, discarded, preview)] == [{200}, {404}, {404}]
    page = stranger.get(evening.round.get_absolute_url())
    assert all(
        text in page.text
        for text in (race.get_absolute_url(), "Verified by the engine", "Simulated")
    )
    assert "Simulated: Round 1" in words(stranger.get(club.page))
    record = stranger.get(f"{race.get_absolute_url()}record.json").content
    assert verify(record)[0].name == race.classification[0]["name"]


@pytest.mark.slow
def test_names_stay_text_in_the_replay(panel, club, evening):
    sign_up(club, "<script>Eve")
    page = panel.get(simulate(evening, preview=True).get_absolute_url())
    assert ("&lt;script&gt;Eve" in page.text, "<script>Eve" in page.text) == (True, False)


def test_a_table_league_is_offered_no_bots(panel, club):
    pages = (
        visit(panel, "season", club.season),
        visit(panel, "edit_round", club.season, club.round(1)),
    )
    assert not any(
        word in words(page) for page in pages for word in ("Bots", "Simulate", "Preview")
    )


@pytest.fixture
def circuit(club):
    return people.add(model=Circuit, league=club.league, name="Docks", actor=club.actor)


def test_a_board_is_uploaded_and_then_drawn_on_its_circuits_page(panel, club, circuit):
    file = SimpleUploadedFile("docks.board", SMALL.replace("\n", "\r\n").encode("utf-8-sig"))
    send(visit(panel, "board", club.league.slug, circuit), file=file)
    circuit.refresh_from_db()
    assert circuit.weather_table == "rain=1-2 changeable=3-6 sun=7-20"
    assert 'data-cell="c2.L5"' in panel.get(circuit.get_absolute_url()).text


def test_a_faulty_board_is_not_saved_and_stays_in_the_box(panel, club, circuit):
    page = send(
        visit(panel, "board", club.league.slug, circuit), board=SMALL.replace("s1.R7", "s4.R7")
    )
    circuit.refresh_from_db()
    assert ("Line 14: the track has no cell s4.R7." in words(page), circuit.board) == (True, "")
    assert "grid s4.R7" in page.text
