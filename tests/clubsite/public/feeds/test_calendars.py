import datetime as dt

import pytest
import time_machine
from icalendar import Calendar

from league.models import Circuit, Heat
from league.services import leagues, people, rounds, seasons
from league.services.links import issue_private_link, revoke_private_link
from tests.club import Club

FEED = "/harbour-club/feeds/2026/calendar.ics"


def march(day, hour=None):
    if hour is None:
        return dt.date(2027, 3, day)
    return dt.datetime(2027, 3, day, hour, tzinfo=dt.UTC)


def events(client, address=FEED):
    answer = client.get(address)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    found = Calendar.from_ical(answer.content).events
    by_uid = {str(event["uid"]): event for event in found}
    assert len(by_uid) == len(found)
    return by_uid


def summaries(found):
    return [str(event["summary"]) for event in found.values()]


def change(club, service, number, /, **arguments):
    service(round_=club.round(number), actor=club.actor, **arguments)


@pytest.fixture
def dated(club):
    for number, day in ((1, 5), (2, 12), (3, 19)):
        change(club, rounds.update_round, number, date=march(day))
    return club


def test_each_round_with_a_date_is_a_whole_day_in_any_zone(client, dated):
    leagues.update_league(league=dated.league, time_zone="Pacific/Auckland", actor=dated.actor)
    first, *others = events(client).values()
    assert (first["summary"], len(others)) == ("Harbour Club, Round 1: Harbour", 2)
    assert (first.start, first.end) == (march(5), march(6))
    page = "http://testserver" + dated.round(1).get_absolute_url()
    assert (first["url"], first["description"]) == (page, f"2026\n3 laps\n{page}")


@pytest.mark.parametrize(
    ("service", "number", "arguments", "summary", "day"),
    [
        (rounds.update_round, 2, {"date": march(13)}, "Harbour Club, Round 2: Quarry", 13),
        (rounds.move_round, 2, {"number": 3}, "Harbour Club, Round 3: Quarry", 12),
        (rounds.move_round, 5, {"number": 1}, "Harbour Club, Round 3: Quarry", 12),
        (
            rounds.postpone_round,
            2,
            {"date": march(26), "note": "Snow"},
            "New date: Harbour Club, Round 2: Quarry",
            26,
        ),
        (rounds.cancel_round, 2, {"note": "Snow"}, "Cancelled: Harbour Club, Round 2: Quarry", 12),
    ],
)
def test_a_changed_round_updates_its_event_and_adds_none(
    client, dated, service, number, arguments, summary, day
):
    before = events(client)
    uid = list(before)[1]
    change(dated, service, number, **arguments)
    after = events(client)
    assert after.keys() == before.keys()
    assert (after[uid]["summary"], after[uid].start) == (summary, march(day))
    assert after[uid]["sequence"] > before[uid]["sequence"]
    assert (after[uid]["status"] == "CANCELLED") == (service is rounds.cancel_round)


def test_whatever_changes_an_event_raises_its_sequence(client, dated):
    common = {"actor": dated.actor}
    circuit = people.add(model=Circuit, league=dated.league, name="Old Mill", **common)
    steps = [
        lambda: change(dated, rounds.update_round, 3, name="", circuit=circuit),
        lambda: people.update(named=circuit, name="New Mill", **common),
        lambda: rounds.add_round(season=dated.season, number=1, **common),
        lambda: change(dated, rounds.delete_round, 1),
        lambda: change(dated, rounds.shorten_round, 3, laps=2, multiplier=1, note=""),
        lambda: leagues.update_league(league=dated.league, name="Quay Club", **common),
        lambda: seasons.update_season(
            season=dated.season, name="Spring", slug="2026", previous=None, **common
        ),
    ]
    for step in steps:
        uid, before = events(client).popitem()
        step()
        after = events(client)[uid]
        assert after["sequence"] > before["sequence"]
        assert any(after[key] != before[key] for key in ("summary", "description"))


def test_a_round_waiting_for_a_date_leaves_and_comes_back_as_itself(client, dated):
    uid, before = events(client).popitem()
    change(dated, rounds.postpone_round, 3, date=None, note="")
    assert uid not in events(client)
    change(dated, rounds.update_round, 3, date=march(30))
    assert events(client)[uid]["sequence"] > before["sequence"]


def test_the_etag_holds_until_the_calendar_changes(client, dated):
    etag = client.get(FEED)["ETag"]
    with time_machine.travel(march(1, 12)):
        dated.publish(1, "Ana")
        assert client.get(FEED, headers={"If-None-Match": etag}).status_code == 304
        change(dated, rounds.update_round, 1, date=march(6))
        assert client.get(FEED, headers={"If-None-Match": etag}).status_code == 200


def test_names_stay_text_and_lines_are_folded(client, dated):
    name = "<img src=x>; END:VEVENT, \\ " + "é" * 60
    change(dated, rounds.update_round, 1, name=name)
    assert summaries(events(client))[0] == f"Harbour Club, Round 1: {name}"
    assert max(map(len, client.get(FEED).content.split(b"\r\n"))) <= 75


def test_a_season_with_no_rounds_is_still_a_calendar(client, db):
    Club(empty=True)
    calendar = Calendar.from_ical(client.get(FEED).content)
    assert [part.name for part in calendar.subcomponents] == ["VTIMEZONE"]


def test_the_leagues_calendar_has_every_season_for_the_same_queries(
    client, dated, django_assert_num_queries
):
    for year in range(2027, 2031):
        season = seasons.create_season(league=dated.league, name=str(year), actor=dated.actor)
        rounds.add_round(season=season, date=dt.date(year, 9, 1), actor=dated.actor)
    with django_assert_num_queries(4):
        found = events(client, "/harbour-club/feeds/calendar.ics")
    assert (len(found), found.keys() > events(client).keys()) == (7, True)


def test_a_feed_is_in_the_leagues_language_whoever_asks(client, dated, evening):
    leagues.update_league(league=dated.league, language="fr", actor=dated.actor)
    with time_machine.travel(march(1, 12)):
        evening.open_pits(3, window_hours=24)
        answer = client.get(own_feed(dated, "Pat"), headers={"Accept-Language": "en"})
    assert answer["Content-Language"] == "fr"
    assert " mars 2027" in Calendar.from_ical(answer.content).events[-1]["description"]


def own_feed(club, name):
    link = issue_private_link(holder=club.league.players.get(name=name), actor=club.actor)
    return f"{link.get_absolute_url()}calendar.ics"


def test_pitfall_17_a_player_sees_their_own_window_across_a_clock_change(client, club, evening):
    leagues.update_league(league=club.league, time_zone="Europe/Paris", actor=club.actor)
    with time_machine.travel(march(20, 12)):
        evening.open_pits(3, window_hours=24, opens_at=march(26, 19))
    [pat], [sam] = (events(client, own_feed(club, name)).values() for name in ("Pat", "Sam"))
    assert pat["summary"] == "Choose a stand for Comet (Round 1: Harbour)"
    # From 20:00 to 20:00 in Paris, which for Heron is 23 hours.
    assert (pat.start, pat.end) == (march(26, 19), march(27, 19))
    assert (sam.start, sam.end) == (march(27, 19), march(28, 18))
    assert "28 Mar 2027, 20:00 CEST" in sam["description"]
    assert events(client) == {}


def test_a_pick_updates_the_window_and_silences_its_alarm(client, club, evening):
    evening.open_pits(3, window_hours=24)
    [(uid, before)] = events(client, own_feed(club, "Pat")).items()
    evening.pick(2)
    after = events(client, own_feed(club, "Pat"))[uid]
    assert after["summary"] == "Comet has stand 2 (Round 1: Harbour)"
    assert after["sequence"] > before["sequence"]
    assert (len(before.subcomponents), len(after.subcomponents)) == (1, 0)


def test_a_players_calendar_works_in_a_private_league_until_the_link_is_revoked(client, dated):
    leagues.update_league(league=dated.league, is_public=False, actor=dated.actor)
    address = own_feed(dated, "Pat")
    assert (len(events(client, address)), client.get(FEED).status_code) == (3, 404)
    answer = client.get(address)
    assert answer["Cache-Control"] == "private, no-cache"
    assert client.get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 304
    assert f"webcal://testserver{address}" in client.get(address.removesuffix("calendar.ics")).text
    revoke_private_link(holder=dated.league.players.get(name="Pat"), actor=dated.actor)
    assert client.get(address).status_code == 404


def test_a_marshals_link_has_no_calendar(client, club):
    link = issue_private_link(holder=Heat.main(club.round(1)), actor=club.actor)
    assert client.get(f"/link/{link.secret}/calendar.ics").status_code == 404


def test_the_calendar_page_links_the_feeds(client, club):
    page = client.get(f"{club.page}calendar/").text
    assert (page.count(FEED), page.count("/harbour-club/feeds/results.atom")) == (2, 2)
