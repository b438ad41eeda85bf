import io
import re

import pytest

from clubsite.archives.reading import Archive
from clubsite.archives.restoring import restore
from engine.records.verification import verify_record
from league.words import Refusal
from qualifying.models import Session
from races.replays import stored_record
from races.tasks import run_races
from races.web.models import Decision, Stage, WebRace
from races.web.services import seats
from races.web.services.deciding import Answer
from races.web.tasks import run_web_races
from tests.clubsite.archives.files import backup, edited, export, load, tables_in, unzipped
from tests.clubsite.forms import visit, words
from tests.clubsite.play.dice.races import BY_D20, BY_LAP, friendly
from tests.races.web.playing import open_friendly, open_round

pytestmark = pytest.mark.slow

SECRET = "5ec2e7" * 10


def test_a_backup_in_mid_race_goes_on_with_the_same_dice(club):
    playing = friendly(club, "otter", until=Stage.RACING)
    playing.play()
    content, turn = backup(), playing.due.turn
    first = stored_record(playing.until(Stage.DONE).race)
    restore(backup=Archive(io.BytesIO(content)), replace=True)
    assert (playing.stage, playing.due.turn) == (Stage.RACING, turn)
    again = stored_record(playing.until(Stage.DONE).race)
    assert (again.events, again.fair_dice) == (first.events, first.fair_dice)


def test_an_export_holds_no_live_secret_and_nothing_that_is_one_players_own(club):
    building = open_friendly(club, rules=BY_D20, secret=SECRET)
    building.play(Answer(word="otter"))
    racing = friendly(club, until=Stage.RACING, secret=SECRET, players="Pat Sam")
    orders = {"seat": racing.seat("Sam"), "gears": [1, 2, 3], "aim": "safest"}
    seats.leave_orders(web=racing.web, person=racing.person("Sam"), **orders)
    content = export(club.league)
    text = b"".join(unzipped(content).values()).decode()
    assert [each for each in (SECRET, racing.web.seed, "otter", "safest") if each in text] == []
    rows = tables_in(content)["web.seat"]
    assert [(bool(row["points"]), row["gears"]) for row in rows] == (
        [(False, [])] * 2 + [(True, [])] * 3
    )


def test_a_round_under_way_arrives_called_off_and_can_be_raced_again(club, panel):
    assert "under way arrives as called off" in words(visit(panel, "export_league", "harbour-club"))
    playing = open_round(club, bots_for="Bo Cleo Dev", pace="slow").until(Stage.RACING)
    WebRace.objects.update(site_address="https://elsewhere.invalid")
    copy = load(export(club.league), club.actor, as_copy=True)
    run_races()
    run_web_races()
    web = WebRace.objects.get(race__league=copy)
    assert (web.race.stage, web.site_address) == (Stage.CALLED_OFF, "")
    assert not Decision.objects.filter(web=web, made_at=None).exists()
    assert Session.objects.get(heat=web.race.heat).started_at is None
    said = words(panel.get(f"{web.race.get_absolute_url()}dice/"))
    assert "under way when the league was exported" in said
    assert "cannot be checked here" in said
    assert playing.stage == Stage.RACING


def test_a_finished_race_verifies_in_a_copy_even_if_a_word_is_an_id(club, client):
    playing = friendly(club, club.league.public_id, rules=BY_LAP)
    copy = load(export(club.league), club.actor, as_copy=True).races.get()
    assert copy.public_id != playing.race.public_id
    record = stored_record(copy)
    assert verify_record(record) == stored_record(playing.race).classification
    assert record.fair_dice.words == (club.league.public_id,)
    assert "The dice check out" in client.get(f"{copy.get_absolute_url()}dice/").text
    assert copy.web.decisions.count() == playing.web.turns


BAD_VALUES = [
    ("web.webrace", {"words": [1]}, "words cannot be"),
    ("web.webrace", {"draws": {"grid:1": "six"}}, "draws cannot be"),
    ("web.webrace", {"rules": {"name": "croquet"}}, "races.race "),
    ("web.seat", {"points": {"wings": 2}}, "races.race "),
    ("web.seat", {"car": 7}, "races.race "),
    ("web.run", {"events": [{"event": "teleported"}]}, "races.race "),
    ("web.run", {"noted": {"run": "first"}}, "races.race "),
    ("races.race", {"fair_dice": {"hash": 1}}, "races.race "),
]


def test_a_bad_document_is_refused_by_name(club):
    friendly(club, rules=BY_LAP, bots=0)
    content = export(club.league)
    for table, values, cause in BAD_VALUES:
        with pytest.raises(Refusal, match=re.escape(cause)):
            load(edited(content, table, **values), club.actor, as_copy=True)
