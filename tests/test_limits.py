"""Each stated limit, at each door: the limit itself is taken, and one more is refused by name."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from engine import BoardError, load_board
from league.models import Circuit, Driver, Entry, Round
from league.services import leagues, people
from league.sheets.files import open_tabs
from tests.club import refused
from tests.clubsite.api.script import Script, order
from tests.clubsite.forms import send, visit, words
from tests.engine.boards import PADDOCK
from tests.league.sheets.bombs import xlsx_parts, zipped

HEADINGS = "round,driver,position\n"


@pytest.fixture
def script(client, club):
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    return Script(client, club)


def fails(saying):
    return pytest.raises(CommandError, match=saying)


def padded(text, size):
    """With lines of comment."""
    lines, rest = divmod(size - len(text), 50_000)
    return (text + ("#" * 49_999 + "\n") * lines + "#" * rest).encode()


@pytest.mark.slow
def test_a_file_has_10_mb(command, file, panel, club):
    at, past = (padded(f"{HEADINGS}1,Ana,1\n", size) for size in (10_000_000, 10_000_001))
    assert "Ana" in command("score", file(at))
    where = ("--league", "new", "--season", "one")
    for name, *options in (["score"], ["grid"], ["simulate"], ["import_season", *where]):
        with fails("limit of 10 MB"):
            command(name, file(past), *options)
    circuit = people.add(model=Circuit, league=club.league, name="Mill", actor=club.actor)
    for page in (
        ("import", club.league.slug),
        ("board", club.league.slug, circuit),
        ("desk_sheet", club.season, club.round(1)),
    ):
        reply = send(visit(panel, *page), file=SimpleUploadedFile("a.csv", past))
        assert "limit of 10 MB" in reply.text, page


@pytest.mark.slow
def test_a_workbook_unpacks_to_100_mb():
    parts = xlsx_parts('<row><c r="A1"><v>7</v></c></row>')
    room = 100_000_000 - sum(map(len, parts.values()))
    (tab,), _notes = open_tabs("a.xlsx", zipped(parts | {"photo.bmp": bytes(room)}), {})
    assert tab.lines == [(1, ["7"])]
    with refused("unpacks_too_large", "limit of 100 MB"):
        open_tabs("a.xlsx", zipped(parts | {"photo.bmp": bytes(room + 1)}), {})


@pytest.mark.slow
def test_a_file_has_100_000_rows_below_its_headings(command, file, panel, club, script):
    at = HEADINGS + "1,A,1\n" * 100_000
    past = at + "1,A,1\n"
    assert len(open_tabs("a.csv", at.encode(), {})[0][0].lines) == 100_001
    with fails("limit of 100,000 rows"):
        command("score", file(past))
    assert (
        "limit of 100,000 rows" in send(visit(panel, "import", club.league.slug), pasted=past).text
    )
    assert script.fault("POST import/", {"text": past}) == (409, "too_many_rows", ["text"])


def test_a_file_names_500_drivers(command, file):
    def field(size):
        return [f"Car {number},{number}\n" for number in range(1, size + 1)]

    for name, headings, start in (("score", HEADINGS, "1,"), ("grid", "driver,rolls\n", "")):
        at, past = (headings + "".join(start + car for car in field(size)) for size in (500, 501))
        assert "Car 500" in command(name, file(at))
        with fails("at most 500 drivers"):
            command(name, file(past))


@pytest.fixture
def nearly_full(club):
    """499 drivers are entered, and the league knows Yan and Zoe too."""
    cars = [Driver(league=club.league, name=f"Car {number}") for number in range(495)]
    season = club.season
    Entry.objects.bulk_create(
        Entry(season=season, driver=each) for each in Driver.objects.bulk_create(cars)
    )
    for name in ("Yan", "Zoe"):
        people.add(model=Driver, league=club.league, name=name, actor=club.actor)


@pytest.mark.slow
@pytest.mark.parametrize(
    "request_for",
    [
        lambda name, number: ("POST entries/", {"driver": name}),
        lambda name, number: ("POST sign-ups/", {"players": [{"player": name}]}),
        lambda name, number: ("POST import/", {"text": f"{HEADINGS}{number},{name},1"}),
        lambda name, number: (f"POST #{number}/result/publish/", order(name)),
    ],
    ids=["entry", "sign-up", "import", "result"],
)
def test_a_season_has_500_drivers_in_the_api(script, nearly_full, request_for):
    script.do(*request_for("Yan", 1))
    assert script.fault(*request_for("Zoe", 2))[:2] == (409, "too_many_drivers")


@pytest.mark.slow
def test_a_season_has_500_drivers_in_the_panel_and_the_command(
    panel, club, nearly_full, command, file
):
    page = visit(panel, "add_players", club.season)
    send(page, signups="Yan")
    assert "at most 500 drivers" in send(page, signups="Zoe").text
    with fails("at most 500 drivers"):
        where = ("--league", club.league.slug, "--season", "2026")
        command("import_season", file(f"{HEADINGS}1,Zoe,1"), *where)
    assert club.season.entries.count() == 500


def test_a_file_has_200_rounds(command, file, script):
    assert "Ana" in command("score", file(f"{HEADINGS}200,Ana,1"))
    with fails("limit of 200 rounds"):
        command("score", file(f"{HEADINGS}201,Ana,1"))
    assert script.fault("POST import/", {"text": f"{HEADINGS}201,Ana,1"})[1] == "too_many_rounds"


def test_a_season_has_200_rounds(panel, club, script):
    season = club.season
    Round.objects.bulk_create(Round(season=season, number=number) for number in range(6, 200))
    page = visit(panel, "add_rounds", season)
    assert "at most 200 rounds" in send(page, calendar="Dune\nMarsh").text
    assert script.do("POST rounds/", {})["number"] == 200
    for inserted in ({}, {"number": 1}):
        assert script.fault("POST rounds/", inserted) == (409, "too_many_rounds", ["number"])
    assert script.fault("PATCH #1/", {"number": 201}) == (400, "invalid", ["number"])
    assert season.rounds.count() == 200


def board_of(cells):
    """The paddock, with its first straight drawn out."""
    more, extra = divmod(cells - len(load_board(PADDOCK).cells), 3)
    return PADDOCK.replace("11 12 13", f"{11 + more} {12 + more} {13 + more + extra}", 1)


def test_a_board_has_2000_cells(command, file, panel, club):
    at, past = board_of(2000), board_of(2001)
    assert len(load_board(at).cells) == 2000
    with pytest.raises(BoardError, match="2,000 cells"):
        load_board(past)
    with fails("2,000 cells"):
        command("simulate", file(past, "long.board"))
    circuit = people.add(model=Circuit, league=club.league, name="Mill", actor=club.actor)
    assert "2,000 cells" in send(visit(panel, "board", club.league.slug, circuit), board=past).text


@pytest.mark.slow
def test_a_race_has_20_laps(command, file, panel, club, script):
    race = ("simulate", file(PADDOCK, "paddock.board"), "--cars", 1, "--seed", 1, "--laps")
    assert "Club" in command(*race, 20).title()
    with fails("1 to 20 laps"):
        command(*race, 21)
    for line in ("POST rounds/", "PATCH #1/", "PATCH race-rules/"):
        assert script.do(line, {"laps": 20})["laps"] == 20
        assert script.fault(line, {"laps": 21}) == (400, "invalid", ["laps"])
    for page in (("edit_round", club.season, club.round(2)), ("format", club.season)):
        assert "or equal to 20" in words(send(visit(panel, *page), laps=21))
        assert send(visit(panel, *page), laps=20).redirect_chain


@pytest.mark.parametrize("line", ["POST rounds/", "POST #1/reinstate/"])
def test_a_body_has_1_mb_even_where_none_is_needed(script, line):
    body = json.dumps({}).ljust(1_000_000)
    assert script.send(line, body).status_code in (200, 201)
    assert script.fault(line, body + " ") == (413, "too_large", [])


def test_a_page_has_500_items(script, nearly_full):
    page = script.do("GET ~/drivers/?page_size=500")
    assert (len(page["results"]), page["count"]) == (500, 501)
    assert script.fault("GET ~/drivers/?page_size=501") == (400, "invalid", ["page_size"])
