import json
import os
import signal
import subprocess

import pytest
from django.core.management import CommandError

from tests.races.bots import SMALL
from tests.servers import MANAGE, environment


def test_simulate_prints_the_promised_shape_and_its_record_verifies(command, file, tmp_path):
    board, record = file(SMALL.encode("utf-16"), "small.board"), tmp_path / "race.json"
    flags = (
        "--cars",
        3,
        "--laps",
        2,
        "--races",
        2,
        "--seed",
        0,
        "--rules",
        "web",
        "--car",
        "standard",
    )
    printed = json.loads(
        command(
            "simulate",
            board,
            *flags,
            "--weather",
            "rain",
            "--tyres",
            "soft",
            "--record",
            record,
            "--format",
            "json",
        )
    )
    races = [race["classification"] for race in printed["races"]]
    assert (len(races), list(races[1][0])) == (
        2,
        ["position", "driver", "bot", "status", "laps", "turns"],
    )
    assert printed["moves"] == sum(line["turns"] for race in races for line in race)
    saved = json.loads(record.read_text("utf-8"))
    assert (saved["weather"], saved["rules"]["name"], saved["cars"][0]["tyres"]) == (
        "rain",
        "web",
        "soft",
    )
    verdict = json.loads(command("verify", record, "--format", "json"))
    assert [line["driver"] for line in verdict["classification"]] == [
        line["driver"] for line in races[1]
    ]


@pytest.mark.slow
def test_the_grid_is_drawn_by_lot(command, file, tmp_path):
    poles = set()
    for seed in range(8):
        command("simulate", file(SMALL), "--laps", 1, "--seed", seed, "--record", tmp_path / "r")
        poles.add(json.loads((tmp_path / "r").read_text("utf-8"))["cars"][0]["name"])
    assert len(poles) > 2


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["nowhere"], "no shipped circuit: castle-ring, harbour"),
        (["Old Quarry", "--cars", 15], "takes 1 to 14 cars"),
        (["harbour", "--laps", 0], "1 to 20 laps"),
        (["x" * 300], "is no file"),
        (["harbour", "--races", 0], "--races"),
        (["harbour", "--races", 29, "--report"], "--races: give 30 to"),
        (["harbour", "--jobs", 0], "--jobs: give 1 to"),
        (["harbour", "--bot", "club,robot"], "no bot “robot”"),
    ],
)
def test_simulate_refuses_with_the_cause(command, arguments, saying):
    with pytest.raises(CommandError, match=saying):
        command("simulate", *arguments)


def test_a_bad_board_or_record_is_refused_with_its_file_and_place(command, file):
    with pytest.raises(CommandError, match=r"small.board: line 4: corner 1 says short=3"):
        command("simulate", file(SMALL.replace("short=2", "short=3"), "small.board"))
    with pytest.raises(CommandError, match=r"race.json: line 2 is not JSON"):
        command("verify", file("{\nnope", "race.json"))


@pytest.mark.slow
def test_two_processes_give_the_races_and_the_report_of_one(command, file):
    flags = (file(SMALL), "--report", "--races", 30, "--laps", 1, "--seed", 1, "--format", "json")
    one, two = (json.loads(command("simulate", *flags, "--jobs", jobs)) for jobs in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert {line["bot"] for line in one["races"][29]["classification"]} == {"ace"}
    assert all(each["low"] <= each["value"] <= each["high"] for each in one["report"]["figures"])


@pytest.mark.slow
def test_a_report_of_one_car_leaves_out_what_needs_rivals(command, file):
    printed = command("simulate", file(SMALL), "--report", "--races", 30, "--cars", 1, "--seed", 1)
    assert "The racing line" in printed
    assert "Places gained" not in printed


@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_ends_every_process_cleanly(file, tmp_path):
    screen, terminal = pytest.importorskip("pty").openpty()
    with subprocess.Popen(
        [*MANAGE, "simulate", file(SMALL), "--races", "4000", "--jobs", "2"],
        env=environment(tmp_path),
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        shown = b""
        while shown.count(b" of 4,000 races") < 10:
            shown += os.read(screen, 1000)
        os.killpg(process.pid, signal.SIGINT)
        # Its output only ends once every process that shares it has gone.
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
    shown += os.read(screen, 100_000)
    os.close(screen)
    os.close(terminal)
    assert b"Stopped after" in shown
    assert b"Traceback" not in shown
