import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

import engine
from clubsite.archives.schema import schema_after
from clubsite.archives.staging import scratch_database
from league.models import Circuit
from league.services import leagues, people, rounds
from qualifying.services.conditions import set_weather
from tests.clubsite.api.script import Script
from tests.clubsite.archives.files import backup
from tests.clubsite.forms import send, visit, words
from tests.engine.boards import PADDOCK
from tests.engine.test_planning import TOO_TIGHT


@pytest.fixture
def circuit(club):
    docks = people.add(
        model=Circuit, league=club.league, name="Docks", typed_par=15.2, actor=club.actor
    )
    rounds.update_round(round_=club.round(1), name="Opener", circuit=docks, actor=club.actor)
    return docks


@pytest.fixture
def paddock_par():
    return round(engine.par(engine.load_board(PADDOCK)), 4)


def stored_par():
    return Circuit.objects.get(name="Docks").par


def edit(panel, circuit):
    return panel.get(reverse("admin:league_circuit_change", args=[circuit.pk]))


@pytest.mark.slow
def test_a_boards_own_par_wins_while_the_board_is_there(panel, club, circuit, paddock_par):
    pars = []
    for board in (PADDOCK, TOO_TIGHT, PADDOCK, ""):
        send(visit(panel, "board", club.league.slug, circuit), board=board)
        pars.append((stored_par(), 'name="typed_par"' in edit(panel, circuit).text))
    assert pars == [(paddock_par, False), (15.2, True)] * 2


@pytest.mark.parametrize(("typed", "par"), [("17,5", 17.5), (" 17.25 ", 17.25), ("", None)])
def test_par_is_typed_with_a_point_or_a_comma(panel, circuit, typed, par):
    send(edit(panel, circuit), typed_par=typed)
    assert stored_par() == par


@pytest.mark.parametrize(
    ("typed", "saying"), [("0", "or equal to 1"), ("nan", "Enter a number"), ("1,2,3", "a number")]
)
def test_a_par_that_is_no_total_is_refused(panel, circuit, typed, saying):
    assert saying in words(send(edit(panel, circuit), typed_par=typed))
    assert stored_par() == 15.2


def test_the_api_takes_a_par_and_shows_the_one_that_holds(client, club, circuit, paddock_par):
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    script, patch = Script(client, club), f"PATCH ~/circuits/{circuit.public_id}/"
    assert script.do("POST ~/circuits/", {"name": "Lakeside", "par": 18})["par"] == 18
    assert script.do(patch, {"par": None})["par"] is None
    assert script.do(patch, {"par": 16.5})["par"] == script.do("GET #1/qualifying/")["par"] == 16.5
    assert script.do("GET #2/qualifying/")["par"] is None
    for wrong in ("16.5", True, 0, 10**400):
        assert script.fault(patch, {"par": wrong})[::2] == (400, ["par"])
    people.update(named=circuit, board=PADDOCK, actor=club.actor)
    assert script.do(patch, {"par": 99})["par"] == paddock_par


@pytest.mark.slow
@pytest.mark.parametrize(("weather", "par"), [("sun", "par"), ("rain", "dry par")])
def test_each_total_is_set_against_par(panel, club, evening, circuit, weather, par):
    evening.do(set_weather, weather=weather)
    evening.lap("Cleo", failure="crash")
    evening.lap("Bo", 14)
    address = evening.round.get_absolute_url()
    assert f"Total to beat 14 1.2 under {par} Bo" in words(panel.get(f"{address}live/"))
    desk = words(visit(panel, "desk_qualifying", club.season, evening.round))
    assert f"14 , 1.2 under {par}" in desk
    assert f"To beat: 14, 1.2 under {par}" in desk
    evening.qualify(Ana=16)
    qualifying, records = panel.get(f"{address}qualifying/"), panel.get(circuit.get_absolute_url())
    assert f"Ana 16 0.8 over {par}" in words(qualifying)
    assert "Par 15.2, on hard tyres in the dry" in words(records)
    for page in (qualifying, records):
        assert f'<abbr title="0.8 over {par}">+0.8</abbr>' in page.text
        assert page.text.count(f' {par}">') == 2, "a failed lap has no gap"


def test_a_circuit_with_no_par_says_nothing_of_it(client, club, evening, circuit):
    people.update(named=circuit, typed_par=None, actor=club.actor)
    evening.qualify(Ana=16)
    for address in (f"{evening.round.get_absolute_url()}qualifying/", circuit.get_absolute_url()):
        shown = words(client.get(address)).lower().replace(",", " ").split()
        assert ("16" in shown, "par" in shown) == (True, False)


def test_pages_do_not_work_par_out_or_ask_for_it(client, club, evening, circuit, monkeypatch):
    people.update(named=circuit, board=PADDOCK, actor=club.actor)
    evening.qualify(Ana=16)
    monkeypatch.delattr("engine.planning.timed.par")
    with CaptureQueriesContext(connection) as queries:
        assert "over par" in words(client.get(f"{evening.round.get_absolute_url()}qualifying/"))
        assert client.get(f"{club.api}rounds/{evening.round.public_id}/qualifying/").json()["par"]
    assert not [each for each in queries if 'FROM "league_circuit"' in each["sql"]]


@pytest.mark.slow
def test_boards_from_before_par_are_given_theirs(db, command, file, paddock_par):
    before = schema_after([("league", "0007_accounts")])
    with scratch_database(before):
        league = before.tables["league.league"].rows.create(name="Old Club", slug="old")
        for name, board in (("Docks", PADDOCK), ("Alley", TOO_TIGHT), ("Table", "")):
            before.tables["league.circuit"].rows.create(league=league, name=name, board=board)
        old = backup()
    command("restore", file(old))
    pars = {each.name: each.par for each in Circuit.objects.all()}
    assert pars == {"Docks": paddock_par, "Alley": None, "Table": None}
