import json

import pytest
from django.core.management import CommandError

from tests.engine.boards import PADDOCK, REAL_OR_SKIP, ROOT
from tests.engine.test_planning import TOO_TIGHT


@pytest.mark.parametrize("path", REAL_OR_SKIP, ids=lambda path: path.stem)
def test_q10_par_prints_the_published_figure_and_nothing_else(command, path):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))["par"]
    assert json.loads(command("par", path, "--format", "json")) == {"par": expected}


def test_a_shipped_circuit_is_found_by_name_and_each_format_gives_one_figure(command):
    file = ROOT / "fixtures" / "circuits" / "old-quarry.board"
    par = json.loads(command("par", file, "--format", "json"))["par"]
    assert command("par", "OLD Quarry", "--format", "csv") == f"circuit,par\nOld Quarry,{par}\n"
    assert command("par", "old-quarry") == f"Old Quarry: par {par:.4f}, on hard tyres in the dry.\n"


@pytest.mark.parametrize(
    ("board", "saying"),
    [
        (TOO_TIGHT, "own.board: this board has no par"),
        (PADDOCK.replace("short=2", "short=3"), "own.board: line 4: corner 1 says short=3"),
    ],
    ids=["no safe lap", "faulty"],
)
def test_a_board_with_no_par_is_refused_by_its_files_name(command, file, board, saying):
    with pytest.raises(CommandError, match=saying):
        command("par", file(board, "own.board"))


def test_an_unknown_board_is_answered_with_the_shipped_ones(command):
    with pytest.raises(CommandError, match=r"Atlantis is no file, .* castle-ring, harbour"):
        command("par", "Atlantis")
