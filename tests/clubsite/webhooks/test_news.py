"""Imported history is no news, and a cancelled result is. The feed and the webhooks agree."""

import datetime as dt

import pytest
from django.utils import timezone

from clubsite.public.feeds import results as feed
from league.services import rounds
from tests.clubsite.public.feeds.test_results import entries
from tests.clubsite.webhooks.receiver import connect

UNDATED = "round,driver,position\n1,Cleo,1\n1,Ana,2\n"


def dated(date):
    return f"round,date,driver,position\n1,{date},Cleo,1\n1,{date},Ana,2\n"


@pytest.fixture
def bring(club, command, file):
    def run(season, text):
        command("import_season", file(text), "--league", club.league.slug, "--season", season)

    return run


@pytest.fixture
def discord(club, receiver):
    return connect(club, receiver.url, format="discord")


@pytest.mark.slow
@pytest.mark.parametrize("has_begun", [True, False])
@pytest.mark.parametrize(
    ("season", "text"),
    [("saison-1", dated("2015-03-14")), ("2015", UNDATED), ("2015", "driver,points\nAna,30\n")],
)
def test_history_reaches_neither_discord_nor_the_feed(
    client, club, discord, receiver, bring, season, text, has_begun
):
    if has_begun:
        club.publish(1, "Ana")
        assert len(receiver.take()) == 2
    bring(season, text)
    assert receiver.take() == []
    assert [each.title for each in entries(client)] == ["2026, Round 1: Harbour"] * has_begun


@pytest.mark.slow
def test_a_program_hears_of_history_as_an_import(club, webhook, receiver, bring):
    bring("2015", UNDATED)
    assert receiver.events() == ["results.imported", "standings.changed"]


@pytest.mark.slow
@pytest.mark.parametrize("is_dated", [True, False])
def test_this_weeks_result_is_news_though_it_comes_in_a_file(
    client, club, discord, receiver, bring, is_dated
):
    bring("2026", dated(timezone.localdate() - dt.timedelta(days=2)) if is_dated else UNDATED)
    assert (len(receiver.take()), len(entries(client))) == (2, 1)


@pytest.mark.slow
def test_cancelling_withdraws_each_result_and_reinstating_publishes_it(club, webhook, receiver):
    club.publish(1, "Ana Bo")
    club.publish(1, "Cleo Dev", club.open(1, table="B"))
    receiver.take()

    def told():
        return [
            (body["type"], body["data"]["reason"], len(body["data"]["results"]))
            for body in receiver.take()
            if body["type"] != "standings.changed"
        ]

    rounds.cancel_round(round_=club.round(1), note="Wrong dice", actor=club.actor)
    assert told() == [("result.withdrawn", "Wrong dice", 0)] * 2
    rounds.reinstate_round(round_=club.round(1), actor=club.actor)
    assert told() == [("result.published", "", 2)] * 2
    rounds.cancel_round(round_=club.round(1), note="Again", actor=club.actor)
    receiver.take()
    rounds.postpone_round(round_=club.round(1), date=None, note="", actor=club.actor)
    assert told() == [("result.published", "", 2)] * 2


@pytest.mark.slow
def test_a_calendar_change_that_takes_no_result_away_is_not_told(club, webhook, receiver):
    rounds.postpone_round(round_=club.round(1), date=None, note="", actor=club.actor)
    club.publish(1, "Ana")
    receiver.take()
    rounds.reinstate_round(round_=club.round(1), actor=club.actor)
    rounds.cancel_round(round_=club.round(2), note="Snow", actor=club.actor)
    assert receiver.events() == []


def test_a_cancellation_brings_an_old_entry_back_into_the_feed(client, club, monkeypatch):
    monkeypatch.setattr(feed, "ENTRIES", 2)
    for number in (1, 2, 3):
        club.publish(number, "Ana")
    rounds.cancel_round(round_=club.round(1), note="Void", actor=club.actor)
    assert [each.title for each in entries(client)] == [
        "2026, Round 1: Harbour (cancelled)",
        "2026, Round 3: Mill",
    ]
