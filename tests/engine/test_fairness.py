"""A record with fair dice verifies only if the promise was kept, and every roll follows from it."""

import hashlib
import hmac
import json
from dataclasses import replace

import pytest

from engine import Race, RecordError, SeededDice, drive, load_board, verify, write_record
from engine.records.fairness import Draw, FairDice, recompute
from engine.records.record import read_record, record_of
from tests.engine.boards import PADDOCK

SECRET, WORDS = "ab" * 32, ("apex", "épingle")
SEED = hashlib.sha256(f"{SECRET}\napex\népingle\n".encode()).hexdigest()


def d20(key, number):
    return 1 + int(hmac.new(key.encode(), b"%d" % number, "sha256").hexdigest(), 16) % 20


@pytest.fixture(scope="module")
def text():
    race = drive(Race(load_board(PADDOCK), ["Ada", "Bo"], dice=SeededDice(SEED), laps=1))
    weather = Draw("weather:race", (0,), (d20(f"{SEED}:weather:race", 1),))
    fair = FairDice(hashlib.sha256(SECRET.encode()).hexdigest(), SECRET, WORDS, (weather,))
    return write_record(replace(record_of(race), fair_dice=fair, stand_ins={5: "clock"}))


def test_it_verifies_and_is_read_back_whole(text):
    record = read_record(text)
    assert len(verify(text)) == 2
    assert (record.stand_ins, write_record(record)) == ({5: "clock"}, text)


def test_every_roll_is_recomputed_the_races_own_too(text):
    record = read_record(text)
    rolls = list(recompute(record.fair_dice, record.events))
    assert len(rolls) == 1 + text.count('"rolled"')
    assert rolls[1] == ("", 1, 0, d20(SEED, 1), d20(SEED, 1))
    assert all(roll.recorded == roll.recomputed for roll in rolls)


def _other_roll(fair):
    fair["draws"][0]["rolls"][0] = fair["draws"][0]["rolls"][0] % 20 + 1


@pytest.mark.parametrize(
    ("tamper", "code"),
    [
        (lambda fair: fair.update(secret="cd" * 32), "wrong_secret"),
        (lambda fair: fair["words"].pop(), "wrong_seed"),
        (lambda fair: fair["words"].reverse(), "wrong_seed"),
        (_other_roll, "wrong_roll"),
        (lambda fair: fair["draws"][0].update(dice=[7]), "bad_value"),
        (lambda fair: fair["draws"][0].update(dice=[]), "bad_value"),
        (lambda fair: fair.update(draws=3), "bad_value"),
        (lambda fair: fair.pop("hash"), "bad_value"),
    ],
)
def test_any_tampering_is_found(text, tamper, code):
    document = json.loads(text)
    tamper(document["fair_dice"])
    with pytest.raises(RecordError) as caught:
        verify(json.dumps(document))
    assert caught.value.code == code


def test_leaving_the_seed_out_does_not_spare_the_races_rolls(text):
    with pytest.raises(RecordError, match="the seed is not"):
        verify(json.dumps(json.loads(text) | {"seed": None}))


def test_with_no_words_the_seed_is_not_the_published_hash():
    fair = FairDice(hashlib.sha256(SECRET.encode()).hexdigest(), SECRET, ())
    assert fair.keeps_its_promise
    assert fair.seed != fair.hash


def test_an_unknown_stand_in_is_refused_at_its_event(text):
    with pytest.raises(RecordError, match="event 5: “by”"):
        verify(text.replace('"clock"', '["cat"]'))
