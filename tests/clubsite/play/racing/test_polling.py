"""The news that the page's script asks for, and what it costs."""

import pytest

from league.services import people
from races.web.services import stewarding
from tests.clubsite.play.racing.pages import due_link, link, said
from tests.races.web.conftest import start

pytestmark = pytest.mark.slow


def poll(client, address, etag, **headers):
    return client.get(f"{address}?news", headers={"If-None-Match": etag, **headers})


@pytest.mark.parametrize(("player", "queries"), [(None, 1), ("Pat", 2)])
def test_no_news_is_a_304_with_the_time(
    client, playing, django_assert_num_queries, player, queries
):
    address = link(playing, player) if player else playing.web.get_absolute_url()
    etag = client.get(address).context["etag"]
    with django_assert_num_queries(queries):
        reply = poll(client, address, etag)
    assert (reply.status_code, reply["ETag"]) == (304, etag)
    assert reply["Server-Time"].isdecimal()
    assert poll(client, address, f"W/{etag}").status_code == 304


def test_a_move_a_pause_a_new_name_and_another_language_are_each_news(client, club, playing):
    address = playing.web.get_absolute_url()
    etag = poll(client, address, "")["ETag"]
    pat = club.league.players.get(name="Pat")
    for change, news in (
        (lambda: playing.play("2"), "takes gear 2"),
        (lambda: playing.do(stewarding.pause, actor=club.actor), "The race is paused"),
        (lambda: people.update(named=pat, name="Patricia", actor=club.actor), "Patricia"),
    ):
        change()
        reply = poll(client, address, etag)
        assert news in said(reply)
        etag = reply["ETag"]
    assert poll(client, address, etag, **{"Accept-Language": "fr"}).status_code == 200


def test_one_viewers_tag_is_not_anothers(client, playing):
    etag = poll(client, link(playing, "Pat"), "")["ETag"]
    assert poll(client, link(playing, "Sam"), etag).status_code == 200


def test_a_decision_is_answered_with_the_news_and_its_tag(client, playing):
    address = due_link(playing)
    reply = client.post(f"{address}?news", {"turn": playing.due.turn, "option": "2"})
    assert "Choose a cell" in said(reply)
    assert "<html" not in reply.text
    assert poll(client, address, reply["ETag"]).status_code == 304


@pytest.mark.parametrize("bots", [0, 3])
def test_the_queries_do_not_grow_with_the_field(client, club, django_assert_max_num_queries, bots):
    playing = start(club, bots=bots)
    address, decision = due_link(playing), {"turn": playing.due.turn, "option": "2"}
    with django_assert_max_num_queries(9):
        assert client.get(address).status_code == 200
    with django_assert_max_num_queries(28):
        assert client.post(f"{address}?news", decision).status_code == 200
