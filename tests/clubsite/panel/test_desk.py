"""The race desk's pages. The browser tests walk the usual evening, and these the side roads."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Circuit
from league.services import entries, people, rounds
from qualifying.models import Lap
from qualifying.services import grid
from qualifying.services.marshal import take_taps
from races.steps import Step
from tests.clubsite.forms import confirm, send, visit, words
from tests.night import Evening, sign_up


@pytest.fixture
def desk(panel, club, evening):
    def open_(name="", *more):
        return visit(panel, f"desk_{name}".rstrip("_"), club.season, evening.round, *more)

    return open_


def post(page, **values):
    return page.client.post(page.request["PATH_INFO"], values, follow=True)


def race_at(club, number=1, **facts):
    circuit = people.add(model=Circuit, league=club.league, name="Docks", actor=club.actor, **facts)
    rounds.update_round(round_=club.round(number), circuit=circuit, actor=club.actor)
    return circuit


@pytest.mark.slow
def test_looking_at_every_step_writes_nothing(desk, club):
    logged = club.league.changes.count()
    assert {desk(step).status_code for step in Step} == {200}
    assert (club.league.changes.count(), club.round(1).heats.count()) == (logged, 0)


@pytest.mark.slow
def test_the_desk_opens_at_the_next_step_on_any_later_day(desk):
    post(desk("grid"), do="finish")
    assert desk().url.endswith("/desk/cars/")


@pytest.mark.slow
def test_what_the_desk_had_to_ask_about_a_circuit_is_kept(desk, club):
    circuit = race_at(club)
    post(desk("pits"), do="plan", stands=4, pit_exit="first")
    page = post(desk("conditions"), do="weather", roll=3, table="rain=1-3 sun=4-20")
    circuit.refresh_from_db()
    assert (circuit.stands, circuit.pit_exit, circuit.weather_table) == (
        4,
        "first",
        "rain=1-3 sun=4-20",
    )
    assert "The d20 showed 3: Rain." in words(page)


@pytest.mark.slow
def test_the_readings_are_shown_once_and_the_circuit_gives_the_temperature(
    desk, panel, club, evening
):
    race_at(club, temperature=31)
    page = desk("conditions")
    assert "readings of the rules are ours" in page.text
    send(page, do="conditions")
    assert evening.night.engine_figure == 5
    assert (
        "readings of the rules"
        not in visit(panel, "desk_conditions", club.season, club.round(2)).text
    )


@pytest.mark.slow
def test_two_phones_on_the_conditions_keep_each_others_changes(desk, club, evening):
    one, other = desk("conditions"), desk("conditions")
    ana, bo = (club.named(name).public_id for name in ("Ana", "Bo"))
    send(one, do="conditions", **{f"tyres_{ana}": "soft"})
    send(other, do="conditions", **{f"tyres_{bo}": "wet"})
    assert [runner.tyres for runner in evening.night.starters] == ["soft", "wet", "hard", "hard"]


@pytest.mark.slow
def test_the_rules_page_changes_the_readings_and_can_start_from_the_other_set(panel, club, evening):
    page = visit(panel, "format", club.season)
    assert "not a new temperature" in send(page, engine_figures="hot: 5").text
    send(page, engine_figures="25 °C: 6\n-5: 4", roll_for_all_debris="on")
    rules = evening.night.rules
    assert (rules.engine_figures, rules.roll_for_all_debris) == (((-5, 4), (25, 6)), True)
    send(panel.get(page.request["PATH_INFO"], {"set": "web"}))
    assert (evening.night.rules.grid, evening.night.rules.great_start_from) == ("d20", 17)


def test_a_refused_row_says_why_and_keeps_what_was_typed(desk, club):
    page = post(
        desk("qualifying"), do="lap", driver=club.named("Bo").public_id, rolls=17, time="soon"
    )
    assert "Time: “soon” is not a lap time" in words(page)
    assert ('value="17"' in page.text, "<h3>Bo</h3>" in page.text, Lap.objects.count()) == (
        True,
        True,
        0,
    )


@pytest.mark.slow
def test_a_lap_is_corrected_ruled_on_and_removed_from_its_page(desk, evening):
    first, second = evening.lap("Ana", 16), evening.lap("Bo", 16)
    send(desk("lap", second), run=1, engine_rolls="4, 18")
    assert (evening.grid, evening.night.laps[0].timed.engine_left) == ("Bo Ana Cleo Dev", 1)
    assert "Rerun ordered by kim: A cat" in words(
        send(desk("rule", first, "rerun"), reason="A cat")
    )
    send(desk("remove_lap", first))
    assert list(Lap.objects.all()) == [second]


@pytest.mark.slow
def test_a_driver_is_moved_and_moved_back(desk, club, evening):
    dev = club.named("Dev")
    assert "from 1 to 4" in send(desk("move", "grid", dev), place=5, reason="Why not").text
    send(desk("move", "grid", dev), place=1, reason="Why not")
    assert evening.grid == "Dev Ana Bo Cleo"
    send(desk("undo_move", "grid", dev))
    assert evening.grid == "Ana Bo Cleo Dev"


def test_a_reserve_is_fielded_at_the_attendance(desk, club, evening):
    entries.enter_driver(season=club.season, name="Rex", team=None, reserve=True, actor=club.actor)
    rex, bo = (club.named(name).public_id for name in ("Rex", "Bo"))
    assert "Pat Ana, Rex" in words(post(desk("attendance"), do="reserve", reserve=rex, replaces=bo))
    assert evening.order == "Ana Rex Cleo Dev"


@pytest.mark.slow
def test_a_d20_grid_asks_again_where_there_is_a_tie(desk, club, evening):
    page = post(desk("qualifying"), do="method", method="d20")
    rolls = {
        club.named(n).public_id: roll
        for n, roll in (("Ana", 3), ("Bo", 9), ("Cleo", 9), ("Dev", 20))
    }
    assert post(page, do="draw", **rolls).text.count("A tie.") == 2
    assert "A tie." not in post(page, do="draw", roll_the_rest="on", **rolls).text
    assert evening.grid in ("Dev Bo Cleo Ana", "Dev Cleo Bo Ana")


@pytest.mark.slow
def test_a_whole_sheet_is_typed_over_the_running_order_and_previewed_first(desk, evening):
    evening.lap("Ana", 18, time=9000)
    page = desk("sheet")
    typed = page.context["form"].initial["text"].replace("Cleo,,,,", "Cleo,15,1,1:40.5,")
    preview = send(page, text=typed)
    assert ("1 Cleo lowest total 16" in words(preview), Lap.objects.count()) == (True, 1)
    confirm(preview)
    assert [(each.total, each.timed.time) for each in evening.night.laps] == [
        (18, 9000),
        (16, 10050),
    ]


@pytest.mark.slow
def test_a_sheet_from_a_file_names_whom_it_enters_and_whose_lap_it_removes(desk, evening):
    evening.lap("Ana", 18)
    file = SimpleUploadedFile("laps.csv", "Pilote;Coups;Temps\nZoé;15;1:40,5".encode("cp1252"))
    preview = send(desk("sheet"), file=file)
    assert all(text in words(preview) for text in ("no team: Zoé.", "will be removed: Ana."))
    confirm(preview)
    assert evening.grid.startswith("Zoé")


@pytest.mark.slow
def test_after_the_start_the_desk_offers_to_redo_a_grid_that_lags(desk, club, evening):
    laps = evening.qualify(Ana=15, Bo=16)
    evening.do(grid.start_race)
    assert "Redo the grid" not in desk("result").text
    evening.correct(laps["Bo"], 14)
    assert "Redo the grid" in desk("result").text
    confirm(send(desk("redo_grid"), reason="Miscounted"))
    assert evening.grid == "Bo Ana Cleo Dev"


@pytest.mark.slow
def test_reopening_says_what_it_will_change(desk, evening):
    evening.lap("Ana", 15)
    post(desk("conditions"), do="skip")
    page = desk("reopen", "conditions")
    assert "Laps already run are judged again" in words(page)
    assert "Tyres of Ana" in send(page).text


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["running-order", "pit-plan", "marshal", "grid", "race-sheets"])
def test_paper_shows_a_name_as_text(desk, club, evening, sheet):
    sign_up(club, "Kai, <b>Lynx, <b>Eve")
    evening.open_pits(3, 1, 2, 3)
    page = desk("paper", sheet)
    assert ("&lt;b&gt;" in page.text, "<b>Eve" in page.text, "<b>Lynx" in page.text) == (
        True,
        False,
        False,
    )


def test_c1_c3_a_race_sheet_has_a_box_for_each_point_repair_and_lap(desk):
    assert desk("paper", "race-sheets").text.count("<i></i>") == 4 * (20 + 2 + 3)


def test_the_home_page_leads_with_the_desk_once_a_league_uses_it(panel, club):
    def first():
        text = panel.get("/admin/").text
        return min(("Race desk for round 1", "Enter the result of round 1"), key=text.index)

    assert first().startswith("Enter")
    Evening(club).mark("Ana", "absent")
    assert first().startswith("Race desk")


@pytest.mark.slow
def test_the_whole_sheet_saved_as_it_was_offered_changes_nothing(desk, club, evening):
    evening.move("running", "Cleo", 1)
    evening.rule(evening.lap("Dev", 12), "void")
    evening.lap("Bo", 18)
    evening.do(take_taps, driver=club.named("Ana"), key="k", taps=[["roll", None]])
    logged = club.league.changes.count()
    confirm(send(desk("sheet")))
    assert (club.league.changes.count(), len(evening.night.running)) == (logged, 1)
    assert (evening.order, evening.night.laps[0].lap.ruled) == ("Cleo Ana Bo Dev", "void")
