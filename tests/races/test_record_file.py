"""What `simulate --record` may write over."""

import json

import pytest
from django.core.management import CommandError

from races.management.commands import simulate
from tests.races.bots import SMALL
from tests.servers import ROOT

WEB_RACE = (ROOT / "tests/releases/0.1.0/web-race.json").read_bytes()


@pytest.fixture
def record_to(command, file):
    board = file(SMALL, "small.board")
    return lambda *flags: command("simulate", board, "--cars", 2, "--laps", 1, "--record", *flags)


@pytest.mark.parametrize(
    "content",
    [b"Ana owes 5\n", b'{"points": [9]}', b"\xff\x00", WEB_RACE],
    ids=["notes", "other JSON", "binary", "a race on the web"],
)
def test_another_file_is_refused_before_any_race_is_run(record_to, file, monkeypatch, content):
    monkeypatch.delattr(simulate, "run_batch")
    theirs = file(content, "notes.json")
    with pytest.raises(CommandError, match=r"notes\.json already exists.*--force"):
        record_to(theirs)
    assert theirs.read_bytes() == content


@pytest.mark.parametrize("name", ["nowhere/race.json", ""])
def test_a_place_that_cannot_be_written_is_refused_as_early(record_to, tmp_path, monkeypatch, name):
    monkeypatch.delattr(simulate, "run_batch")
    with pytest.raises(CommandError, match="not a file in a folder that exists"):
        record_to(tmp_path / name, "--force")


def test_an_empty_file_and_an_earlier_record_are_replaced(record_to, file):
    record = file("", "race.json")
    record_to(record, "--seed", "first")
    record_to(record, "--seed", "second")
    assert json.loads(record.read_bytes())["seed"].startswith("second")


def test_force_replaces_anything(record_to, file):
    record_to(notes := file("Ana owes 5\n"), "--force")
    assert json.loads(notes.read_bytes())["format"] == "pitboard-race"
