import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from engine import load_board
from league.models import User
from league.services import people, results, rounds
from league.services.links import revoke_private_link
from races.web.services import opening, stewarding
from races.web.tasks import run_web_races
from tests.club import Club
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.web_races.shortcuts import QUICK, link, page_of, press
from tests.races.bots import SMALL
from tests.races.web.playing import Playing, open_friendly, open_round


@pytest.fixture
def racing(club):
    """A friendly, with Pat to choose a gear."""
    return open_friendly(club, rules=QUICK, turn_seconds=60).until("racing", "gear", "Pat")


@pytest.mark.slow
def test_the_page_says_who_is_waited_for_and_gives_the_links_and_the_hash(panel, club):
    playing = open_round(club, bots_for="Bo Dev", pace="slow", turn_seconds=7200)
    page, until = page_of(panel, "steward", playing), playing.due.deadline
    assert f"Pat · Ana Build the car · until {until:%A} {until.day} " in words(page)
    assert ("A bot, for Pat" in page.text, "Time for a turn: 2 hours" in page.text) == (True, True)
    for address in (link(club, "Pat"), link(club, "Sam"), playing.web.get_absolute_url()):
        assert f'value="http://testserver{address}"' in page.text
    assert playing.web.hash in page.text
    assert link(club, "Sam") in page_of(panel, "race_cards", playing).text


@pytest.mark.slow
def test_a_revoked_link_is_made_again_from_the_page(panel, club, racing):
    revoke_private_link(holder=racing.person("Sam").player, actor=club.actor)
    assert "Make the missing links" in page_of(panel, "steward", racing).text
    assert "Make the missing links" not in press(panel, racing, "links").text


@pytest.mark.slow
def test_the_stamp_follows_the_turns_and_is_cheap(panel, racing, django_assert_max_num_queries):
    page = page_of(panel, "steward", racing)
    address = f"{page.request['PATH_INFO']}?stamp"
    with django_assert_max_num_queries(4):
        assert panel.get(address).text == page.context["stamp"]
    racing.play()
    assert panel.get(address).text != page.context["stamp"]


def test_start_now_has_bots_build_the_cars(panel, club):
    playing = open_friendly(club, rules=QUICK)
    press(panel, playing, "start")
    run_web_races()
    assert playing.stage == "racing"
    assert "Start now" not in press(panel, playing, "start").text


@pytest.mark.slow
def test_pause_and_resume(panel, racing):
    paused = words(press(panel, racing, "pause"))
    assert ("Racing Paused" in paused, "until" in paused) == (True, False)
    assert racing.web.paused_at
    press(panel, racing, "resume")
    assert not racing.web.paused_at


@pytest.mark.slow
def test_an_extension_is_for_the_turn_that_the_page_showed(panel, racing):
    page, before = page_of(panel, "steward", racing), racing.due.deadline
    assert "Extend the turn of Pat by 1 minute 5 minutes" in words(page)
    send(page, seconds=300)
    assert racing.due.deadline - before == dt.timedelta(minutes=5)
    assert "up to 7 days" in words(send(page, seconds=10**30))
    assert send(page, seconds="ages").status_code == 400
    racing.play()
    before = racing.due.deadline
    assert "That turn has been played" in words(send(page, seconds=300))
    assert racing.due.deadline == before
    assert press(panel, racing, "cheat").status_code == 400


@pytest.mark.slow
def test_a_live_race_is_finished_slowly(panel, racing):
    page = page_of(panel, "retime_race", racing)
    assert "Start time" not in page.text
    assert "Quiet from 23:00 to 08:00" in words(send(page, pace="slow", slow_turn=86400))
    assert (racing.web.pace, racing.web.turn_seconds) == ("slow", 86400)
    send(page_of(panel, "retime_race", racing), slow_turn=0, quiet_from="", quiet_until="")
    assert (racing.web.turn_seconds, racing.web.quiet_from, racing.due.deadline) == (None,) * 3


def test_timing_that_is_left_alone_stays_as_it_was(panel, club):
    start = (timezone.now() + dt.timedelta(hours=5)).replace(second=42)
    playing = open_friendly(club, rules=QUICK, turn_seconds=75, starts_at=start)
    assert "Saved." in send(page_of(panel, "retime_race", playing)).text
    assert (playing.web.turn_seconds, playing.web.starts_at) == (75, start)


@pytest.mark.slow
def test_a_car_goes_to_another_player_or_to_a_bot(panel, club, racing):
    lou = people.add(
        model=club.league.players.model, league=club.league, name="Lou", actor=club.actor
    )
    page = page_of(panel, "replace_player", racing, racing.seat("Pat"))
    stranger = Club("Other", "lee").league.players.first()
    assert "This field is required" in words(send(page))
    assert "Select a valid choice" in words(send(page, player=stranger.public_id))
    assert link(club, "Lou") in send(page, player=lou.public_id).text
    assert racing.due.seat.player == lou
    send(page, player="bot")
    assert (racing.due.by, racing.due.seat.player) == ("bot", None)


@pytest.mark.slow
def test_a_disqualification_needs_a_reason_and_happens_once(panel, racing):
    page = page_of(panel, "disqualify_car", racing, racing.seat("Pat"))
    assert "This field is required" in words(send(page, reason=" "))
    done = send(page, reason="<b>Bribed</b> a bot")
    assert "Pat Player · Disqualified · &lt;b&gt;Bribed&lt;/b&gt; a bot" in words(done)
    assert "Pat is disqualified already" in words(send(page, reason="Again"))


def test_nobody_is_disqualified_before_the_start(panel, club):
    playing = open_round(club)
    assert "Disqualify" not in page_of(panel, "steward", playing).text
    page = page_of(panel, "disqualify_car", playing, playing.seat("Ana"))
    assert "mark them absent instead" in words(send(page, reason="Late"))


@pytest.mark.slow
def test_a_round_that_is_called_off_can_be_raced_again(panel, club):
    playing = open_round(club)
    page = page_of(panel, "call_off_race", playing)
    assert "This field is required" in words(send(page))
    text = words(send(page, reason="Wrong board"))
    assert ("Called off" in text, "Wrong board Race on the web" in text) == (True, True)
    assert "The race has been called off" in words(send(page, reason="Again"))
    assert "The race has been called off" in words(press(panel, playing, "pause"))
    assert "Race round 1 on the web" in visit(panel, "index").text


@pytest.mark.slow
def test_a_race_that_its_round_stopped_says_why_and_is_tried_again(panel, club):
    playing = open_round(club)
    rounds.cancel_round(round_=club.round(1), note="Snow", actor=club.actor)
    playing.do(stewarding.start_now, actor=club.actor)
    text = words(page_of(panel, "steward", playing))
    assert ("The race has stopped Round 1 is cancelled" in text, "Try again" in text) == (True,) * 2
    assert "Stopped" in visit(panel, "web_races", club.league.slug).text
    rounds.reinstate_round(round_=club.round(1), actor=club.actor)
    press(panel, playing, "resume")
    run_web_races()
    assert (playing.stage, playing.race.error) == ("qualifying", "")


@pytest.mark.slow
def test_a_refused_result_is_tried_again_and_the_secret_is_on_no_page(panel, club, evening):
    evening.format(rules=QUICK)
    playing = open_round(club, bots_for="Bo Cleo Dev", secret="c0ffee" * 8).until("racing")
    seat = playing.seat("Ana")
    pages = [page_of(panel, name, playing) for name in ("steward", "retime_race", "call_off_race")]
    pages += [page_of(panel, "replace_player", playing, seat), visit(panel, "index")]
    assert not any("c0ffee" in page.text or playing.web.seed in page.text for page in pages)

    club.draft(1, "Ana")
    playing.until("done")
    page = page_of(panel, "steward", playing)
    assert "The result was refused The round has another draft" in words(page)
    assert "c0ffee" not in page.text
    assert "Result refused" in visit(panel, "web_races", club.league.slug).text
    results.discard_draft(opened=club.open(1), actor=club.actor)
    assert "Steward round 1" in visit(panel, "index").text
    press(panel, playing, "resume")
    run_web_races()
    assert "The result is published" in page_of(panel, "steward", playing).text
    home = words(visit(panel, "index"))
    assert ("Steward round" in home, "2026 Race round 2 on the web" in home) == (False, True)
    assert len(club.points()) == 4


@pytest.mark.slow
def test_the_list_leaves_practice_out_and_takes_no_more_queries_for_more_races(panel, club):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            return words(visit(panel, "web_races", club.league.slug)), len(queries)

    counts = []
    for number in (1, 2):
        open_round(club, number=number).do(stewarding.call_off, reason="Rain", actor=club.actor)
        open_round(club, number=number)
        open_friendly(club, rules=QUICK)
        counts.append(listed()[1])
    pat = club.league.players.get(name="Pat")
    practice = Playing(opening.open_practice(player=pat, board=load_board(SMALL), bots=0))
    text = listed()[0]
    assert [text.count(each) for each in ("Round 2", "Friendly", "Practice")] == [2, 2, 0]
    assert counts[0] == counts[1]
    assert page_of(panel, "steward", practice).status_code == 404


@pytest.mark.slow
def test_another_leagues_commissioner_finds_nothing(client, club, racing):
    other, seat, race = Club("Other", "lee"), racing.seat("Pat").public_id, racing.race.public_id
    theirs, revision = open_friendly(other, rules=QUICK), racing.web.revision
    client.force_login(User.objects.get(username="lee"))
    routes = [("web_races", club.league.slug), ("friendly", club.league.slug)]
    routes.append(("race_on_web", club.season.public_id, club.round(1).public_id))
    for slug in (club.league.slug, other.league.slug):
        routes += [
            (n, slug, race) for n in ("steward", "race_cards", "retime_race", "call_off_race")
        ]
    for name in ("replace_player", "disqualify_car"):
        routes += [(name, club.league.slug, race, seat)]
        routes += [(name, other.league.slug, theirs.race.public_id, seat)]
    for name, *arguments in routes:
        address = reverse(f"admin:{name}", args=arguments)
        sent = client.post(address, {"do": "pause", "reason": "Mine", "player": "bot"})
        assert (client.get(address).status_code, sent.status_code) == (404, 404), address
    assert racing.web.revision == revision
