"""The title race, its odds and "What if", on pages and in the API."""

from concurrent.futures import BrokenExecutor
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from clubsite.public.templatetags.titles import chance
from league import tasks
from league.models import Change, ClubTotal, StoredOdds
from league.queries.odds import seasons_pending_odds
from league.scoring.rows import Kind, Side
from league.scoring.rules import Total
from league.services import entries, leagues, odds, people, rounds, seasons, totals
from league.sheets.lists import read_signups
from league.titles.odds import title_odds
from tests.club import Club
from tests.servers import wait_for


def run(club, count, order="Ana Cleo Bo Dev"):
    for number in range(1, count + 1):
        club.publish(number, order)


def report(client, club):
    return client.get(f"{club.api}title-race/").json()


def column(table, key):
    return {line["name"]: line[key] for line in table}


def ids(club, names):
    return [name.strip("-") and club.named(name).public_id for name in names.split()]


def test_the_page_says_who_is_left_and_what_the_leader_needs(client, club):
    run(club, 3)
    text = client.get(f"{club.page}title-race/").text
    # Ana has 30, Cleo 18, Bo 12 and Dev 9, with 20 to race for.
    assert "3 drivers are still in the running." in text
    assert "What Ana needs in round 4" in text
    assert "Lose no more than 2 points to Cleo." in text
    assert "A team races up to 2 cars in a round." in text
    lines = report(client, club)["drivers"]["lines"]
    assert column(lines, "verdict") == {"Ana": "open", "Cleo": "open", "Bo": "open", "Dev": "out"}
    assert column(lines, "most_points") == {"Ana": 50, "Cleo": 38, "Bo": 32, "Dev": 29}


def test_a_cancelled_round_can_settle_it(client, club):
    run(club, 3)
    assert report(client, club)["drivers"]["lines"][0]["verdict"] == "open"
    rounds.cancel_round(round_=club.round(5), note="Snow", actor=club.actor)
    assert report(client, club)["drivers"]["summary"] == "Ana has clinched the title."


def test_a_calendar_that_has_run_out_crowns_nobody_until_the_season_is_closed(client, club):
    run(club, 5)
    text = client.get(f"{club.page}title-race/").text
    assert "Ana wins the title, unless more rounds are added" in text
    assert "Champion" not in text
    seasons.close_season(season=club.season, actor=club.actor)
    assert "Ana won the title." in client.get(f"{club.page}title-race/").text


def test_an_opened_sprint_reopens_its_round_and_its_draft_stays_unread(client, club):
    club.score_by(sprint_points=[25])
    run(club, 5)
    assert report(client, club)["rounds_left"] == []
    club.draft(5, "Dev Cleo", club.open(5, Kind.SPRINT))
    found = report(client, club)
    assert [(r["number"], r["race"], r["sprint"]) for r in found["rounds_left"]] == [
        (5, False, True)
    ]
    assert column(found["drivers"]["lines"], "points")["Dev"] == 15
    assert column(found["drivers"]["lines"], "verdict")["Cleo"] == "open"


def test_a_clubs_own_table_is_not_forecast(client, club):
    run(club, 4)
    own = [Total(Side.DRIVER, "Dev", 99, 1), Total(Side.DRIVER, "Ana", 1, 2)]
    use = ClubTotal.Use.OFFICIAL
    totals.set_totals(season=club.season, use=use, side=Side.DRIVER, totals=own, actor=club.actor)
    table = report(client, club)["drivers"]
    assert (table["official"], table["needs"]) == (True, None)
    assert set(column(table["lines"], "verdict").values()) == {"open"}


def test_empty_seasons_say_what_comes_next(client, db):
    club = Club(empty=True)
    assert "begins once the first result" in client.get(f"{club.page}title-race/").text
    assert "once the season has drivers" in client.get(f"{club.page}what-if/").text
    assert report(client, club)["drivers"] is None


@pytest.mark.parametrize("route", ["title-race/", "what-if/"])
def test_names_stay_text(client, club, route):
    run(club, 3)
    name = "<img src=x onerror=alert(1)> 100%"
    people.update(named=club.named("Cleo"), name=name, actor=club.actor)
    text = client.get(club.page + route).text
    assert (escape(name) in text, "<img" in text) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("route", ["title-race/", "what-if/"])
def test_queries_do_not_grow_with_the_season(client, club, route):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(club.api + route).status_code == 200
        return len(made)

    run(club, 1)
    few = queries()
    club.load(
        "round,driver,team,position\n"
        + "\n".join(f"{n},Driver {d},Team {d // 2},{d}" for n in range(6, 10) for d in range(1, 41))
    )
    assert queries() == few <= 18


@pytest.fixture
def with_odds(club, monkeypatch):
    """A club three rounds in, which shows odds. Gives the list of simulations run."""
    simulated = []

    def quickly(outlook, seed):
        simulated.append(outlook)
        return title_odds(outlook, seed, 500)

    monkeypatch.setattr(odds, "title_odds", quickly)
    run(club, 3)
    leagues.update_league(league=club.league, shows_odds=True, actor=club.actor)
    return simulated


def test_odds_are_off_until_the_league_asks(client, club, with_odds):
    tasks.work_out_odds()
    assert "played out 500 times" in client.get(f"{club.page}title-race/").text
    leagues.update_league(league=club.league, shows_odds=False, actor=club.actor)
    found = report(client, club)
    assert (found["odds"], found["drivers"]["lines"][0]["chance"]) == ("none", None)
    assert not seasons_pending_odds()


def test_odds_are_hidden_from_a_new_result_or_entry_until_the_job_has_run(client, club, with_odds):
    signup = {"season": club.season, "signups": read_signups("Jo, Kite, Eve"), "actor": club.actor}
    for change in (lambda: club.publish(4, "Cleo Ana"), lambda: entries.sign_up(**signup)):
        tasks.work_out_odds()
        chances = column(report(client, club)["drivers"]["lines"], "chance")
        assert (sum(chances.values()), chances["Dev"]) == (pytest.approx(1), 0)
        change()
        found = report(client, club)
        assert (found["odds"], found["drivers"]["lines"][0]["chance"]) == ("pending", None)


def test_a_change_that_leaves_the_outlook_alone_costs_no_simulation(club, with_odds):
    tasks.work_out_odds()
    leagues.update_league(league=club.league, description="Fridays", actor=club.actor)
    tasks.work_out_odds()
    assert (len(with_odds), list(seasons_pending_odds())) == (1, [])


def test_a_result_published_during_the_job_leaves_the_odds_owed(
    client, club, with_odds, monkeypatch
):
    def interrupted(outlook, seed):
        club.publish(4, "Cleo Ana")
        return title_odds(outlook, seed, 100)

    monkeypatch.setattr(odds, "title_odds", interrupted)
    tasks.work_out_odds()
    assert (report(client, club)["odds"], list(seasons_pending_odds())) == (
        "pending",
        [club.season],
    )


def test_a_job_whose_child_was_killed_is_tried_again(client, club, with_odds, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(odds, "title_odds", Mock(side_effect=BrokenExecutor))
        tasks.work_out_odds()
    odds.store_odds(season=club.season)
    assert report(client, club)["odds"] == "pending"
    StoredOdds.objects.update(taken_until=timezone.now() - timedelta(seconds=1))
    tasks.work_out_odds()
    assert report(client, club)["odds"] == "ready"


@pytest.mark.slow
def test_the_sweep_has_a_real_worker_simulate_in_another_process(client, live_club, worker):
    run(live_club, 3)
    leagues.update_league(league=live_club.league, shows_odds=True, actor=live_club.actor)
    wait_for(lambda: not Change.objects.exclude(due_at=None).exists(), "the change log")
    tasks.sweep()
    wait_for(StoredOdds.objects.filter(endings=20_000).exists, "the odds")
    assert report(client, live_club)["drivers"]["lines"][0]["chance"] > 0.9


def test_only_a_verdict_is_written_as_certain():
    assert [chance(0), chance(0.426), chance(1)] == ["<1%", "43%", ">99%"]
    assert chance(1, "clinched") == "100%"


def test_an_imagined_race_moves_both_tables_and_stores_nothing(client, club):
    club.score_by(pole_points=1)
    run(club, 1)
    changes = Change.objects.count()
    query = {"order": ids(club, "Dev - Cleo"), "pole": ids(club, "Cleo")}
    found = client.get(f"{club.api}what-if/", query).json()
    assert column(found["drivers"], "points") == {"Dev": 13, "Cleo": 11, "Ana": 10, "Bo": 4}
    assert column(found["drivers"], "movement") == {"Dev": 3, "Cleo": 0, "Ana": -2, "Bo": -1}
    assert column(found["teams"], "points") == {"Heron": 24, "Comet": 14}
    assert "These are imagined standings." in client.get(f"{club.page}what-if/", query).text
    assert (found["round"]["number"], Change.objects.count()) == (2, changes)


def test_those_left_out_start_unless_they_are_said_to_be_absent(client, club):
    club.score_by(start_points=1)
    query = {"order": ids(club, "Ana")}
    assert column(client.get(f"{club.api}what-if/", query).json()["drivers"], "points")["Bo"] == 1
    found = client.get(f"{club.api}what-if/", query | {"others_absent": "true"}).json()
    assert column(found["drivers"], "points") == {"Ana": 11}


def test_another_scale_can_be_tried_on_a_closed_season(client, club):
    run(club, 2)
    seasons.close_season(season=club.season, actor=club.actor)
    found = client.get(f"{club.api}what-if/", {"points": "1 2,5 1/3"}).json()
    assert column(found["drivers"], "points") == {"Cleo": 5, "Ana": 2, "Bo": 0.6667, "Dev": 0}
    assert (found["round"], found["starters"]) == (None, [])


def test_a_banned_driver_cannot_be_placed(client, club):
    club.rule("race_ban", "Bo", 1)
    assert client.get(f"{club.api}what-if/", {"order": ids(club, "Bo")}).status_code == 400


@pytest.mark.parametrize(
    ("field", "value", "saying"),
    [
        ("order", "Ana Bo Ana", "Ana is in both P1 and P3."),
        ("order", ["nobody"], "“nobody” is not a driver in the next race."),
        ("order", [""] * 501, "at most 500 places"),
        ("pole", ["nobody"], "is not a driver"),
        ("points", ["10-six"], "“six” is not a number."),
        ("points", ["10, -6"], "from first place down"),
        ("points", ["---"], "from first place down"),
        ("points", ["1e99"], "past the limit"),
    ],
)
def test_a_bad_what_if_names_its_fault(client, club, field, value, saying):
    query = {field: ids(club, value) if isinstance(value, str) else value}
    page, api = (client.get(f"{start}what-if/", query) for start in (club.page, club.api))
    assert (page.status_code, api.status_code) == (400, 400)
    assert saying in page.text
    assert saying in api.json()["fields"][field]
