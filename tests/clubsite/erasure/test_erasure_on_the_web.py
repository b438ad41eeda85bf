import pytest

from clubsite.erasure.mentions import mentions
from clubsite.erasure.plan import Erasure
from clubsite.erasure.service import erase_player
from clubsite.models import Delivery
from clubsite.tasks import send_turn_notices
from clubsite.webhooks.services import add_webhook
from engine.records.verification import verify_record
from league.models import Player
from league.services import leagues
from league.tasks import send_emails
from races.replays import stored_record
from races.web.models import Stage
from races.web.services import stewarding
from races.web.services.deciding import Answer
from races.web.tasks import run_web_races
from tests.clubsite.erasure.test_erasure import tables_holding
from tests.clubsite.play.dice.races import BY_D20, friendly
from tests.night import sign_up
from tests.races.web.playing import open_friendly, open_round

pytestmark = pytest.mark.slow

NAME = "Quillon"


def test_no_name_is_left_and_no_race_waits_for_them(club, monkeypatch):
    monkeypatch.setattr("clubsite.webhooks.services.check_target", lambda url: None)
    actor = club.actor
    leagues.update_league(league=club.league, connects=True, actor=actor)
    add_webhook(league=club.league, name="Site", url="https://club.invalid/", actor=actor)
    sign_up(club, NAME)
    done = friendly(club, players=NAME)
    racing = friendly(club, players=NAME, until=Stage.RACING, turn_seconds=60)
    racing.do(stewarding.extend, turn=racing.due.turn, seconds=60, actor=actor)
    building = open_friendly(club, f"{NAME} Sam", rules=BY_D20, pace="slow")
    building.play(Answer(word=f"{NAME} wins"))
    round_ = open_round(club, bots_for="Ana Bo Cleo Dev", pace="slow")
    send_turn_notices()
    send_emails()
    assert tables_holding(NAME) >= {"Race", "Change", "Seat", "Delivery"}

    player = Player.objects.get(name=NAME)
    erase_player(player=player, renaming=[club.named(NAME)], actor=actor)
    run_web_races()
    assert tables_holding(NAME) == set()
    assert ["Sam" in delivery.title for delivery in Delivery.objects.filter(event="race.turn")] == [
        True
    ]
    assert [str(decision.seat) for decision in building.open] == ["Sam"]
    for playing in (done, racing, round_):
        assert "Former player 1" in [p.name for p in verify_record(stored_record(playing.race))]


def test_a_friendly_loses_the_name_even_if_a_driver_keeps_it_but_a_word_stays(club):
    sign_up(club, NAME)
    done = friendly(club, f"{NAME} wins", players=NAME)
    off = friendly(club, players=NAME, until=Stage.RACING)
    player = Player.objects.get(name=NAME)
    kinds = [each.kind for each in mentions(Erasure(player, []))]
    assert kinds == ["A word for the dice, which cannot be changed"]
    sam = club.league.players.get(name="Sam")
    off.do(stewarding.replace_player, seat=off.seat(NAME), player=sam, actor=club.actor)
    off.do(stewarding.call_off, reason=f"{NAME} left", actor=club.actor)

    erase_player(player=player, actor=club.actor)
    record = stored_record(done.race)
    assert {placing.name for placing in verify_record(record)} == {"Former player 1", "Bot 2"}
    assert record.fair_dice.words == (f"{NAME} wins",)
    assert off.race.error == "Former player 1 left"
    assert NAME not in str(off.race.setup["cars"])
    assert club.league.changes.get(code="web_handed_over").arguments["old"] == "Former player 1"
