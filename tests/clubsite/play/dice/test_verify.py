"""`pitboard verify`, and the check by hand that docs/racing.md gives."""

import hashlib
import json
import re
import shutil
import subprocess

import pytest
from django.core.management import CommandError

from engine import write_record
from races.replays import stored_record
from races.web.models import Stage
from races.web.tasks import run_web_races
from tests.clubsite.play.dice.races import friendly
from tests.races.bots import SMALL
from tests.servers import ROOT

HASH = hashlib.sha256(b"test").hexdigest()


@pytest.mark.slow
def test_it_says_what_it_checked_and_compares_a_noted_hash(club, command, file):
    playing = friendly(club, "otter", until=Stage.RACING).until(Stage.RACING, "gear")
    turn = playing.scene("Pat").own[0].car.turns
    playing.run_out()
    run_web_races()
    text = write_record(stored_record(playing.until(Stage.DONE).race))
    record, written = file(text, "race.json"), json.loads(text)
    raced = text.count('"event": "rolled"')
    rolls = raced + sum(len(draw["rolls"]) for draw in written["fair_dice"]["draws"])

    said = command("verify", record)
    for line in (
        f"The secret matches the hash {HASH}.",
        "Add --hash",
        'The players\' words: "otter".',
        f"All {rolls} rolls come from the secret and the words: {raced} in the race",
        f"Pat: turn {turn} by a bot, when time ran out.",
    ):
        assert line in said
    assert re.search(r"Bot 2: turns 1-\d+ by a bot that had the car", said)

    from_a_phone = f" {HASH[:32]}\n{HASH[32:]}".upper()
    verdict = json.loads(command("verify", record, "--hash", from_a_phone, "--format", "json"))
    assert verdict["fair_dice"] == {
        "hash": HASH,
        "hash_compared": True,
        "words": ["otter"],
        "rolls": rolls,
        "race_rolls": raced,
    }
    assert {"driver": "Pat", "by": "clock", "turns": [turn]} in verdict["stand_ins"]
    for noted, cause in (("0" * 64, "not the one that you noted"), ("", "64"), (HASH[:9], "64")):
        with pytest.raises(CommandError, match=cause):
            command("verify", record, "--hash", noted)


def test_a_record_with_no_promise_cannot_pass_for_one_with_a_noted_hash(command, file, tmp_path):
    command("simulate", file(SMALL), "--cars", 2, "--laps", 1, "--record", record := tmp_path / "r")
    assert "secret" not in command("verify", record)
    with pytest.raises(CommandError, match="no hash to compare"):
        command("verify", record, "--hash", HASH)


@pytest.mark.slow
@pytest.mark.skipif(
    not all(map(shutil.which, ("sh", "sha256sum", "openssl"))), reason="needs sha256sum and openssl"
)
def test_the_manuals_shell_example_gives_the_rolls_of_a_real_race(club):
    manual = (ROOT / "docs" / "racing.md").read_text("utf-8")
    script, printed = re.search(
        r"```sh\n(secret=.*?)```.*?```text\n(.*?)```", manual, re.DOTALL
    ).groups()
    ran = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, check=True)
    assert ran.stdout == printed

    secret = re.match(r"secret=(\w+)", script)[1]
    playing = friendly(club, "otter", "vite à gauche", players="Pat Sam", bots=0, secret=secret)
    race = playing.race
    grid = next(draw for draw in race.fair_dice["draws"] if draw["stream"] == "grid:1")
    start, gear = (each.event["roll"] for each in race.events.filter(event__event="rolled")[:2])
    assert printed.split() == [
        *(playing.web.hash, race.seed),
        *map(str, (grid["rolls"][0], start, gear)),
    ]
