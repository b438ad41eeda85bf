"""What is told, and what is not."""

import datetime as dt

import pytest
import time_machine
from django.db import transaction

from clubsite.models import Delivery
from clubsite.webhooks.announcing import follow_change
from clubsite.webhooks.services import update_webhook
from league.models import Change
from league.scoring.rows import Kind
from league.services import importing, leagues, merging, people, results, rounds, rulings, seasons
from league.services.dry_runs import dry_run
from league.services.links import issue_private_link
from tests.club import Club, sheets
from tests.clubsite.webhooks.receiver import connect

PUBLISHED = ["result.published", "standings.changed"]
CORRECTED = ["result.corrected", "standings.changed"]


def table(lines):
    return [(line["position"], line["name"], line["points"]) for line in lines]


def test_a_result_is_told_with_its_rows_and_then_the_standings(club, webhook, receiver):
    club.publish(1, "Ana Cleo")
    result, standings = (body["data"] for body in receiver.take())
    assert result["url"] == "http://laptop" + club.round(1).get_absolute_url()
    assert (result["round"]["name"], result["season"]["slug"]) == ("Harbour", "2026")
    rows = [(row["position"], row["driver"]["name"], row["points"]) for row in result["results"]]
    assert rows == table(standings["drivers"]) == [(1, "Ana", 10), (2, "Cleo", 6)]
    assert table(standings["teams"]) == [(1, "Comet", 10), (2, "Heron", 6)]


@pytest.mark.slow
def test_a_correction_and_a_withdrawal_give_their_reasons(club, webhook, receiver):
    club.publish(1, "Ana Cleo")
    assert receiver.events() == PUBLISHED
    club.publish(1, "Cleo Ana", reason="Miscounted")
    corrected, _standings = receiver.take()
    results.withdraw_result(opened=club.open(1), reason="Wrong round", actor=club.actor)
    withdrawn, standings = receiver.take()
    assert [
        (
            body["type"],
            body["data"]["version"],
            body["data"]["reason"],
            len(body["data"]["results"]),
        )
        for body in (corrected, withdrawn)
    ] == [("result.corrected", 2, "Miscounted", 2), ("result.withdrawn", 2, "Wrong round", 0)]
    assert standings["data"]["drivers"] == []


@pytest.mark.slow
def test_a_ruling_corrects_only_the_result_that_it_reorders(club, webhook, receiver):
    club.publish(1, "Ana Cleo")
    club.publish(1, "Ana Cleo", club.open(1, Kind.SPRINT))
    receiver.take()
    club.rule("warning", "Ana", 1)
    assert receiver.events() == []
    club.rule("adjust", "Ana", 1, points=-1)
    assert receiver.events() == ["standings.changed"]
    ruling = club.rule("disqualify", "Ana", 1)
    result, _standings = (body["data"] for body in receiver.take())
    assert (result["heat"]["kind"], result["results"][0]["driver"]["name"]) == ("race", "Cleo")
    rulings.withdraw_ruling(ruling=ruling, reason="A mistake", actor=club.actor)
    assert receiver.events() == CORRECTED


def test_a_result_corrected_before_anyone_heard_is_told_once_as_it_stands(club, webhook, receiver):
    club.publish(1, "Ana Cleo")
    club.publish(1, "Cleo Ana", reason="Miscounted")
    result, _standings = receiver.take()
    assert (result["type"], result["data"]["version"]) == ("result.published", 2)


@pytest.mark.slow
def test_pitfalls_8_and_19_each_notice_goes_once_in_whatever_order_the_jobs_run(
    club, webhook, receiver
):
    opened = club.open(1)
    club.publish(1, "Ana", opened)
    club.publish(1, "Ana", opened)
    club.publish(2, "Bo")
    for change in [*Change.objects.order_by("-pk"), *Change.objects.order_by("pk")]:
        follow_change(change)
    assert receiver.events() == ["result.published", *PUBLISHED]
    assert receiver.events() == []


def test_pitfall_18_previews_and_drafts_are_never_told(club, webhook, receiver):
    with dry_run():
        club.publish(1, "Ana")
    club.draft(2, "Dev")
    assert receiver.events() == []
    club.publish(2, "Ana")
    club.draft(2, "Dev")
    assert "Dev" not in str(told := receiver.take())
    assert len(told) == 2


def test_what_came_before_the_webhook_is_no_news_even_if_its_job_is_late(club, receiver):
    club.publish(1, "Ana")
    connect(club, receiver.url)
    rounds.update_round(round_=club.round(2), laps=2, actor=club.actor)
    people.update(named=club.named("Ana"), name="Anna", actor=club.actor)
    seasons.create_season(league=club.league, name="2027", actor=club.actor)
    assert receiver.events() == []


@pytest.mark.slow
def test_an_import_of_twenty_rounds_is_two_messages(club, webhook, receiver):
    club.load("round,driver,position\n" + "".join(f"{n},Ana,1\n" for n in range(1, 21)))
    summary, standings = receiver.take()
    assert summary["type"] == "results.imported"
    assert [each["number"] for each in summary["data"]["seasons"][0]["rounds"]] == [*range(1, 21)]
    assert table(standings["data"]["drivers"]) == [(1, "Ana", 200)]


@pytest.mark.slow
def test_an_import_of_many_seasons_tells_only_the_newest_tables(club, webhook, receiver):
    with transaction.atomic():
        for year in range(2010, 2016):
            season = seasons.create_season(league=club.league, name=str(year), actor=club.actor)
            read = sheets("round,driver,position\n1,Ana,1")
            importing.import_season(season=season, sheets=read, actor=club.actor)
    summary, *tables = (body["data"] for body in receiver.take())
    assert len(summary["seasons"]) == 6
    assert [each["season"]["name"] for each in tables] == ["2015", "2014", "2013"]


@pytest.mark.slow
def test_a_merge_changes_the_standings(club, webhook, receiver):
    club.publish(1, "Ana")
    club.publish(2, "Bo")
    receiver.take()
    merging.merge(duplicate=club.named("Bo"), into=club.named("Ana"), actor=club.actor)
    assert table(receiver.take()[0]["data"]["drivers"]) == [(1, "Ana", 20)]


@pytest.mark.slow
def test_the_grid_is_told_when_it_is_set_and_when_its_order_changes(evening, webhook, receiver):
    laps = evening.qualify(Ana=15, Bo=13, Cleo=17, Dev=19)
    [grid] = receiver.take()
    slots = [(slot["driver"]["name"], slot["total"]) for slot in grid["data"]["grid"]]
    assert (grid["type"], slots[:2]) == ("grid.set", [("Bo", 13), ("Ana", 15)])
    evening.correct(laps["Dev"], 18)
    assert receiver.events() == []
    evening.correct(laps["Dev"], 12)
    assert receiver.take()[0]["data"]["grid"][0]["driver"]["name"] == "Dev"


@pytest.mark.slow
@time_machine.travel(dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC))
def test_each_turn_is_told_with_its_deadline_and_no_private_link(club, evening, webhook, receiver):
    link = issue_private_link(holder=club.league.players.get(name="Pat"), actor=club.actor)
    evening.open_pits(3, window_hours=24)
    [first] = receiver.take()
    turn = first["data"]
    assert (first["type"], turn["deadline"]) == ("pit.turn", "2027-03-02T12:00:00Z")
    assert (turn["chooser"]["name"], turn["players"][0]["name"]) == ("Comet", "Pat")
    assert link.secret not in str(first)
    evening.pick(2)
    [turn] = (body["data"] for body in receiver.take())
    assert (turn["chooser"]["name"], turn["free_stands"]) == ("Heron", [1, 3])
    evening.pick(1)
    assert receiver.events() == []


def test_a_turn_that_is_already_over_calls_nobody(evening, webhook, receiver):
    evening.open_pits(3, 1, 2)
    assert receiver.events() == []


@pytest.mark.slow
def test_a_webhook_hears_only_its_own_league_and_topics(club, receiver):
    connect(club, receiver.url, topics=["standings"])
    Club("Other", "lee").publish(1, "Bo")
    club.publish(1, "Ana")
    [body] = receiver.take()
    assert (body["type"], body["data"]["league"]["slug"]) == ("standings.changed", "harbour-club")


@pytest.mark.slow
@pytest.mark.parametrize("what", ["league", "webhook"])
def test_nothing_is_sent_while_switched_off_nor_afterwards(club, webhook, receiver, what):
    def switch(on):
        if what == "league":
            leagues.update_league(league=club.league, connects=on, actor=club.actor)
        else:
            update_webhook(webhook=webhook, paused=not on, actor=club.actor)

    club.publish(1, "Ana")
    follow_change(Change.objects.first())
    switch(on=False)
    club.publish(2, "Bo")
    assert receiver.events() == []
    assert list(Delivery.objects.values_list("state", flat=True)) == ["dropped", "dropped"]
    switch(on=True)
    assert receiver.events() == []
    club.publish(3, "Cleo")
    assert receiver.events() == PUBLISHED


def test_a_league_with_no_webhook_pays_one_query(club, django_assert_num_queries):
    change = Change.objects.first()
    with django_assert_num_queries(1):
        follow_change(change)
