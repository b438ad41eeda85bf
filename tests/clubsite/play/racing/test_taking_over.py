"""A car that a bot has taken over from its player."""

import pytest

from league.services import people
from races.web.models import Stage
from races.web.services import seats, stewarding
from races.web.services.stand_ins import stand_in
from tests.club import refused
from tests.clubsite.play.racing.pages import link, said
from tests.races.web.playing import catch_up, open_round

pytestmark = pytest.mark.slow


def test_once_a_lap_is_out_of_time_its_player_is_offered_nothing_more(client, club):
    playing = open_round(club, bots_for="Bo Cleo Dev", turn_seconds=60)
    playing.until(Stage.QUALIFYING, "move").run_out()
    stand_in(web=playing.web, decision=playing.due)
    page = client.get(link(playing, "Pat"))
    assert (playing.due.kind, 'id="decision"' in page.text) == ("gear", False)
    assert "Time has run out, so a bot decides for Ana" in said(page)
    with refused("out_of_time"):
        playing.send()


def test_an_archived_player_cannot_take_the_car_back_until_they_return(client, club, playing):
    sam = playing.person("Sam")
    back = {"seat": playing.seat("Sam"), "person": sam, "handed": False}
    people.update(named=sam.player, archived=True, actor=club.actor)
    catch_up()
    assert "Take the car back" not in said(client.get(link(playing, "Sam")))
    with refused("archived"):
        playing.do(seats.hand_to_bot, **back)
    with refused("archived"):
        playing.do(
            stewarding.replace_player, seat=playing.seat("Pat"), player=sam.player, actor=club.actor
        )
    people.update(named=sam.player, archived=False, actor=club.actor)
    playing.do(seats.hand_to_bot, **back)
    assert not playing.seat("Sam").is_with_a_bot
