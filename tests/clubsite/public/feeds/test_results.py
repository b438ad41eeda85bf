import datetime as dt
import re

import feedparser
import pytest
import time_machine
from django.utils import timezone

from league.scoring.rows import Kind
from league.services import people, results, rounds

FEED = "/harbour-club/feeds/results.atom"


def entries(client):
    feed = feedparser.parse(client.get(FEED).content, sanitize_html=False)
    assert (feed.bozo, feed.version) == (False, "atom10")
    return feed.entries


def cells(entry):
    return " ".join(re.findall(r"<td>(.*?)</td>", entry.summary))


def tomorrow():
    return time_machine.travel(timezone.now() + dt.timedelta(days=1))


def test_each_heat_is_an_entry_newest_first_and_a_draft_is_none(client, club):
    club.publish(1, "Ana Cleo:out")
    club.publish(2, "Bo", club.open(2, Kind.SPRINT, "B"))
    club.draft(3, "Dev")
    club.draft(1, "Dev")
    sprint, race = entries(client)
    assert sprint.title == "2026, Round 2: Quarry · Sprint, table B"
    assert race.title == "2026, Round 1: Harbour"
    assert race.link == "http://testserver" + club.round(1).get_absolute_url()
    assert cells(race) == "1 Ana (Comet) Finished 10 2 Cleo (Heron) Retired 6"


@pytest.mark.parametrize(
    ("happens", "title", "shown"),
    [
        (
            lambda club: club.publish(1, "Bo Ana", reason="Miscounted"),
            " (corrected)",
            "Corrected: Miscounted",
        ),
        (lambda club: club.rule("disqualify", "Ana", 1), "", "Disqualified"),
        (
            lambda club: results.withdraw_result(
                opened=club.open(1), reason="No", actor=club.actor
            ),
            " (withdrawn)",
            "This result was withdrawn: No",
        ),
        (
            lambda club: rounds.cancel_round(round_=club.round(1), note="Void", actor=club.actor),
            " (cancelled)",
            "no longer counts: Void",
        ),
    ],
)
def test_a_later_decision_updates_the_entry(client, club, happens, title, shown):
    club.publish(1, "Ana Bo")
    [before] = entries(client)
    with tomorrow():
        happens(club)
    [after] = entries(client)
    assert (after.id, after.published) == (before.id, before.published)
    assert after.updated_parsed > before.updated_parsed
    assert (after.title, shown in after.summary) == (before.title + title, True)


@pytest.mark.parametrize("raced", [False, True])
def test_the_etag_holds_while_nothing_happens(client, club, raced):
    if raced:
        club.publish(1, "Ana")
    etag = client.get(FEED)["ETag"]
    with tomorrow():
        assert client.get(FEED, headers={"If-None-Match": etag}).status_code == 304


def test_names_stay_text(client, club):
    name = "<img src=x onerror=alert(1)> & Zoé"
    club.publish(1, "Ana", note="Odd \uffff character")
    people.update(named=club.named("Ana"), name=name, actor=club.actor)
    rounds.update_round(round_=club.round(1), name=name, actor=club.actor)
    [entry] = entries(client)
    assert (entry.title, entry.title_detail.type) == (f"2026, Round 1: {name}", "text/plain")
    assert "&lt;img src=x onerror=alert(1)&gt; &amp; Zoé" in entry.summary


@pytest.mark.slow
def test_it_holds_the_last_thirty_for_a_fixed_number_of_queries(
    client, club, django_assert_num_queries
):
    club.load("round,driver,position\n" + "".join(f"{n},Ana,1\n" for n in range(1, 41)))
    with django_assert_num_queries(6):
        found = entries(client)
    assert (len(found), found[0].title) == (30, "2026, Round 40")
