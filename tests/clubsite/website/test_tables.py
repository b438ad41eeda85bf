"""What the five tables hold, and who may have them."""

import datetime as dt
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubsite.website.listings import TITLES
from clubsite.website.views import FORMATS
from league.models import Season
from league.scoring.rows import Kind
from league.services import leagues, results, rounds, seasons
from tests.club import Club, race
from tests.night import next_season

EMBED = "/harbour-club/embed/"


def lines(client, name, folder=EMBED):
    return client.get(f"{folder}{name}.csv").text.splitlines()[1:]


def shown(client, name, folder=EMBED, **options):
    return client.get(f"{folder}{name}.json", options).json()


def test_the_standings_of_drivers_and_of_teams(client, club):
    club.publish(1, "Cleo Ana Bo")
    assert lines(client, "drivers") == ["1,Cleo,Heron,10", "2,Ana,Comet,6", "3,Bo,Comet,4"]
    assert lines(client, "teams") == ["1,Heron,10", "2,Comet,10"]
    assert shown(client, "drivers")["notes"] == ["As of round 1"]


def test_the_last_result_has_every_heat_with_its_rulings_and_no_draft(client, club):
    club.publish(1, "Cleo Ana Bo:out", provisional=True, note="Under appeal")
    sprint = race(1, "Dev", kind=Kind.SPRINT)
    results.publish_result(opened=club.open(1, Kind.SPRINT), rows=sprint, actor=club.actor)
    club.rule("disqualify", "Cleo", 1)
    club.draft(2, "Bo Ana")
    result = shown(client, "result")
    assert result["notes"] == ["Round 1: Harbour", "Provisional"]
    assert [
        (
            each["caption"],
            [(line["position"], line["name"], line["remark"]) for line in each["lines"]],
        )
        for each in result["sections"]
    ] == [
        ("Race", [(1, "Ana", ""), (2, "Bo", "Retired"), (None, "Cleo", "Disqualified")]),
        ("Sprint", [(1, "Dev", "")]),
    ]


def test_a_round_raced_late_is_the_last_result(client, club):
    for number, day in ((1, 20), (2, 10)):
        rounds.update_round(round_=club.round(number), date=dt.date(2026, 3, day), actor=club.actor)
        club.publish(number, "Ana")
    assert shown(client, "result")["notes"][0] == "Round 1: Harbour"


def test_the_next_race(client, club):
    club.publish(1, "Ana")
    rounds.update_round(round_=club.round(2), date=dt.date(2026, 3, 7), actor=club.actor)
    assert shown(client, "next")["notes"] == ["Round 2: Quarry", "7 Mar 2026", "3 laps"]
    assert lines(client, "next")[0].endswith(",2026-03-07,3,scheduled")


@pytest.mark.slow
def test_the_grid_is_the_last_races_until_a_lap_is_run_for_the_next(client, club, evening):
    club.load("round,driver,position,grid\n1,Ana,1,2\n1,Bo,2,1")
    assert [line.split(",")[:3] for line in lines(client, "grid")] == [
        ["1", "1", "Bo"],
        ["1", "2", "Ana"],
    ]
    evening.number = 2
    evening.lap("Dev", 15)
    assert shown(client, "grid")["title"] == "Provisional grid"
    evening.qualify(Ana=14, Bo=17, Cleo=16)
    assert shown(client, "grid")["title"] == "Grid"
    assert lines(client, "grid")[:2] == ["2,1,Ana,Comet,14,", "2,2,Dev,Heron,15,"]


def test_an_address_with_no_season_moves_on_at_the_new_seasons_first_result(client, club):
    club.publish(1, "Ana Bo")
    seasons.close_season(season=club.season, actor=club.actor)
    following = next_season(club)
    assert shown(client, "drivers")["notes"] == ["Final"]
    assert shown(client, "next")["source"] == "Harbour Club · 2027"
    opened = results.Opened(following.rounds.first(), 0)
    results.publish_result(opened=opened, rows=race(1, "Dev"), actor=club.actor)
    assert lines(client, "drivers") == ["1,Dev,Heron,10"]
    assert lines(client, "drivers", "/harbour-club/2026/embed/")[0] == "1,Ana,Comet,10"


@pytest.mark.slow
def test_a_season_with_nothing_in_it_has_every_table_in_every_format(client, db):
    Club(empty=True)
    for name in TITLES:
        assert {client.get(f"{EMBED}{name}.{suffix}").status_code for suffix in FORMATS} == {200}
        assert (shown(client, name)["sections"], len(shown(client, name)["notes"])) == ([], 1)


def test_the_language_is_the_one_asked_for_and_otherwise_the_leagues(client, club):
    leagues.update_league(league=club.league, language="fr", actor=club.actor)
    club.score_by(points=[2.5])
    club.publish(1, "Ana")
    asked = [shown(client, "drivers", lang=code)["language"] for code in ("es-MX", "de", "")]
    assert asked == ["es", "fr", "fr"]
    assert "| 2,5 |" in client.get(f"{EMBED}drivers.md").text
    assert lines(client, "drivers") == ["1,Ana,Comet,2.5"]


def test_a_private_league_has_none_of_it_even_for_its_commissioner(panel, club):
    club.publish(1, "Ana")
    addresses = [f"{EMBED}widget.js", *(f"{EMBED}drivers.{suffix}" for suffix in FORMATS)]
    assert {panel.get(address).status_code for address in addresses} == {200}
    leagues.update_league(league=club.league, is_public=False, actor=club.actor)
    answers = {(each.status_code, each.text) for each in map(panel.get, addresses)}
    assert answers == {(404, panel.get("/nobody/embed/drivers.json").text)}
    assert "og:image" not in panel.get(club.page).text


@pytest.mark.parametrize(
    ("address", "status", "saying"),
    [
        ("embed/driver.json", 404, "no table “driver”. Choose one of: drivers, teams"),
        ("embed/drivers.pdf", 404, "no format “pdf”. Choose one of: json"),
        ("embed/last result.json", 404, "no table “last result”. Choose one of: drivers"),
        ("1999/embed/drivers.json", 404, "no season “1999”. Choose one of: 2026."),
        ("Season 2/embed/drivers.json", 404, "no season “Season 2”"),
        ("1998%2F99/embed/drivers.html", 404, "no season “1998/99”"),
        ("embed/drivers.md?top=0", 400, "“top” must be a number"),
    ],
)
def test_a_mistyped_address_says_what_is_wrong(client, club, address, status, saying):
    answer = client.get(f"/harbour-club/{address}")
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (status, "*")
    assert saying in answer.text


@pytest.mark.parametrize("typed", ["Saison d'été 26/27", " saison  d\u2019ÉTÉ 26/27"])
def test_a_season_may_be_given_by_its_name(client, club, typed):
    Season.objects.update(name="Saison d'été 26/27")
    address = f"/harbour-club/{quote(typed, safe='')}/embed/drivers.json?lang=fr"
    answer = client.get(address)
    assert answer.url == f"{club.page}embed/drivers.json?lang=fr"
    assert answer["Access-Control-Allow-Origin"] == "*"


def test_only_the_frame_may_be_framed_and_it_still_may_after_a_304(client, club):
    def may_be_framed(answer):
        policy = answer["Content-Security-Policy"]
        return "frame-ancestors" not in policy and "X-Frame-Options" not in answer

    first = client.get(f"{EMBED}drivers.html")
    again = client.get(f"{EMBED}drivers.html", headers={"If-None-Match": first["ETag"]})
    assert (may_be_framed(first), again.status_code, may_be_framed(again)) == (True, 304, True)
    others = (club.page, f"{EMBED}drivers.json", "/admin/login/", "/nowhere/at/all/")
    assert not any(may_be_framed(client.get(address)) for address in others)


def test_the_script_is_under_10_kb_with_its_styles(client, club):
    script = client.get(f"{EMBED}widget.js").content
    assert len(script) < 10_000
    assert b":host" in script


@pytest.mark.slow
def test_ten_times_the_drivers_and_rounds_take_no_more_queries(client, db):
    def queries(size):
        club = Club(f"Club {size}", f"kim{size}", empty=True)
        rows = (f"{r},Car {d},{d},{d}" for r in range(1, size + 1) for d in range(1, size + 1))
        club.load("round,driver,position,grid\n" + "\n".join(rows))
        rounds.add_round(season=club.season, actor=club.actor)
        counts = {}
        for name in TITLES:
            with CaptureQueriesContext(connection) as made:
                assert client.get(f"/club-{size}/embed/{name}.json").status_code == 200
            counts[name] = len(made)
        return counts

    assert queries(20) == queries(2)
