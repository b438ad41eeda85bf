"""The review page: the sheet under its menus, its questions, and remembered answers."""

import re
import threading
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from league.models import Season, User
from league.queries.standings import standings
from league.services import rounds
from league.services.importing import book
from tests.league.sheets.books import xlsx
from tests.league.sheets.test_cases import CASES, FOLDER, expected, words

pytestmark = pytest.mark.slow


class Review:
    """Does what a browser would with the page's form."""

    def __init__(self, client, club, content, name="Spring.csv", season=""):
        content = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
        start = f"{reverse('admin:import', args=[club.league.slug])}?season={season}"
        self.client, self.values = client, {}
        self.address = client.post(start, {"file": SimpleUploadedFile(name, content)}).url
        self.page = client.get(self.address)

    @property
    def text(self):
        return unescape(self.page.text)

    @property
    def questions(self):
        return self.page.context["questions"]

    def fields(self):
        form = self.page.context["form"]
        kept = {f"answer:{key}": value for key, value in self.page.context["answers"].items()}
        for name, options in re.findall(
            r'(?s)<select name="(answer:[^"]*)"(.*?)</select>', self.page.text
        ):
            kept[unescape(name)] = "".join(re.findall(r'value="([^"]*)" selected', options))
        return {field.name: field.value() or "" for field in form} | kept

    def send(self, **values):
        self.page = self.client.post(self.address, self.fields() | values)
        return self

    def answer(self, answer):
        return self.send(**{f"answer:{self.questions[0].key}": answer})

    def choose(self, heading, role):
        (table,) = self.page.context["parts"][0]["tables"]
        key = next(menu.key for menu in table.columns if menu.label == heading)
        return self.send(**{f"answer:{key}": role})

    def roles(self):
        (table,) = self.page.context["parts"][0]["tables"]
        return [menu.answer or menu.guess for menu in table.columns]

    def confirm(self):
        assert self.send(confirm=self.page.context["token"]).page.status_code == 302


@pytest.fixture
def review(panel, club):
    return lambda *arguments, **options: Review(panel, club, *arguments, **options)


def points(name="Spring", table="drivers"):
    return {
        line["name"]: line["points"] for line in standings(Season.objects.get(name=name))[table]
    }


@pytest.mark.parametrize(
    "case", [c for c in CASES if "drivers" in expected(c)], ids=lambda c: c.name
)
def test_each_kind_of_sheet_gives_its_tables_through_the_panel(review, case):
    file, flags, wanted = next(case.glob("input.*")), words(case, "flags.txt"), expected(case)
    page = review(file.read_bytes(), f"Spring{file.suffix}")
    if page.questions and page.questions[0].key.startswith("cells"):
        page.answer(flags[flags.index("--cells") + 1])
    if "--scoring" in flags:
        page.send(scoring_0="own", points_0="10-6-4-3-2-1", drop_0="1")
    if "note" in wanted:
        assert wanted["note"] in str(page.questions[0].message)
        page.answer("=")
    page.confirm()
    stored = standings(Season.objects.get(name="Spring"))
    for table in ("drivers", "teams"):
        lines = [
            {key: line[key] for key in ("position", "name", "points")} for line in stored[table]
        ]
        assert lines == wanted[table]


def test_two_seasons_in_one_tab_become_two_seasons(review):
    review((FOLDER / "11-two-seasons/input.csv").read_bytes()).answer("places").confirm()
    assert (points("2024"), points("2025")) == (
        {"Pia Lund": 20, "Rex Dobb": 12},
        {"Rex Dobb": 16, "Sia Marr": 16},
    )


def test_a_dead_heat_is_asked_about_and_becomes_the_seasons_rule(review):
    review((FOLDER / "29-level-places/input.csv").read_bytes()).answer("split").confirm()
    assert list(points().values()) == [10, 5, 5, 3]
    assert Season.objects.get(name="Spring").scoring.drivers.dead_heats == "split"


UNCLEAR = "Name,Xtra,R1,R2 / Eve,3,1,kaput / Fay,,2,1 / Gus,3,3,2"


def test_next_months_sheet_asks_nothing(review):
    page = review(UNCLEAR).answer("places")
    assert page.roles() == ["driver", "", "place", "place"]
    page.answer("penalty").answer("retired").confirm()
    assert points() == {"Fay": 16, "Eve": 7, "Gus": 7}
    later = review("Name,Xtra,R1,R2,R3 / Eve,1,1,kaput,1 / Fay,,2,1,kaput / Gus,,3,2,2")
    assert (later.questions, later.roles()[1]) == ((), "penalty")
    assert "last answered: xtra = penalty, kaput = retired." in later.text
    later.confirm()
    assert points() == {"Eve": 19, "Fay": 16, "Gus": 16}


def test_a_menu_overrules_a_guess_and_can_be_given_back(review, club):
    text = "Driver,Dune,Mill / Eve,1st,2nd / Fay,2nd,1st"
    page = review(text)
    assert page.choose("Mill", "ignored").roles() == ["driver", "place", "ignored"]
    page.confirm()
    assert points() == {"Eve": 10, "Fay": 6}
    review(text).choose("Mill", "").confirm()
    assert points() == {"Eve": 16, "Fay": 16}
    assert review(text).roles() == ["driver", "place", "place"]


def test_remembered_places_give_way_to_totals_that_say_points(review):
    review("Driver,R1,R2 / Eve,1,2 / Fay,2,1").answer("places").confirm()
    review("Driver,R1,R2,Total / Eve,3,2,5 / Fay,2,1,3", "Autumn.csv").confirm()
    assert points("Autumn") == {"Eve": 5, "Fay": 3}


def test_a_sheet_with_no_column_of_places_is_shown_so_that_one_can_be_chosen(review):
    page = review("Round,Driver,Car / 1,Eve,2 / 1,Fay,1")
    assert "no column was found to hold the “place”" in page.text
    page.choose("Car", "place").confirm()
    assert points() == {"Fay": 10, "Eve": 6}


def test_the_sheets_own_scale_is_offered(review):
    page = review("Driver,R1,R2,Total / Eve,1,1,18 / Fay,2,3,10 / Gus,3,2,10")
    assert "The sheet's own: 9-6-4-3-2-1" in page.text
    page.send(scoring_0="sheet").confirm()
    assert points()["Eve"] == 18


def test_another_code_page_is_chosen_beside_the_names_and_remembered(review):
    content = "round,driver,position\n1,Łukasz Żak,1\n".encode("cp1250")
    page = review(content)
    assert "Windows-1252, which gives £ukasz ¯ak" in page.text
    page.send(**{"answer:encoding": "cp1250"}).confirm()
    review(content, "Autumn.csv").confirm()
    review("round,driver,position / 2,Łukasz Żak,1", "Autumn.csv").confirm()
    assert (points(), points("Autumn")) == ({"Łukasz Żak": 10}, {"Łukasz Żak": 20})


@pytest.mark.parametrize(
    ("tabs", "seasons"),
    [
        (["Winter Cup"], ["Winter Cup"]),
        (["Feuil1"], ["Club"]),
        (["Results"], ["Club"]),
        (["Spring", "Autumn"], ["Spring", "Autumn"]),
    ],
)
def test_a_tabs_name_is_offered_as_its_seasons(review, tabs, seasons):
    page = review(xlsx({tab: [["Driver", "R1"], ["Eve", "1st"]] for tab in tabs}), "Club.xlsx")
    assert [part["fields"][0].value() for part in page.page.context["parts"]] == seasons


def test_a_year_in_a_title_is_offered_as_the_season(review):
    page = review("Club championship 2019 / Driver,R1,R2 / Eve,1st,2nd / Gil,2nd,1st", "Club.csv")
    assert [part["fields"][0].value() for part in page.page.context["parts"]] == ["2019"]


def test_imported_rounds_get_their_circuits(review, club):
    review("Driver,Dune GP,Grand Prix de Spa,Dune,Final / Eve,1st,1st,1st,1st").confirm()
    calendar = Season.objects.get(name="Spring").rounds.all()
    assert [(each.title, str(each.circuit or "")) for each in calendar] == [
        ("Dune GP", "Dune"),
        ("Grand Prix de Spa", "Spa"),
        ("Dune", "Dune"),
        ("Final", ""),
    ]


def test_one_race_that_names_no_round_asks_which_it_is(review, club):
    club.publish(1, "Ana Bo")
    page = review("Pos,Driver,Laps / 1,Bo,3 / 2,Ana,3", season=club.season.public_id)
    assert list(page.questions[0].choices) == ["1", "2", "3", "4", "5", "6"]
    page.answer("2").confirm()
    assert club.points() == {"Ana": 16, "Bo": 16}


def test_other_writers_go_on_while_a_preview_is_worked_out(live_club, monkeypatch):
    def write():
        rounds.add_round(season=live_club.season, name="Meanwhile", actor=live_club.actor)
        connection.close()

    def import_then_write(**arguments):
        report = import_season(**arguments)
        (writer := threading.Thread(target=write)).start()
        writer.join(10)
        waited.append(writer.is_alive())
        return report

    import_season, waited = book.import_season, []
    monkeypatch.setattr(book, "import_season", import_then_write)
    (client := Client()).force_login(User.objects.get(pk=live_club.actor.user_id))
    Review(client, live_club, "round,driver,position / 1,Eve,1").send()
    assert waited == [False, False]
    assert (live_club.season.rounds.count(), live_club.league.seasons.count()) == (7, 1)


def test_points_are_not_remembered_for_a_sheet_that_looks_unlike_the_last(review):
    review("Driver,Dune,Spa / Eve,20,9 / Fay,9,20").answer("points").confirm()
    assert review("Driver,Dune,Spa / Eve,9,20 / Fay,20,9", "Autumn.csv").questions == ()
    assert review("Driver,Dune,Spa / Eve,1,2 / Fay,2,1", "Autumn.csv").questions[0].key == "cells:"
