import subprocess

import pytest

from tests.servers import MANAGE, environment


@pytest.mark.slow
def test_help_lists_our_own_commands_with_a_line_each(tmp_path):
    shown = subprocess.check_output([*MANAGE, "--help"], env=environment(tmp_path), text=True)
    lines = dict(line.split(None, 1) for line in shown.splitlines() if line.startswith("  "))
    assert lines["score"] == "Prints standings straight from a results file"
    assert {"serve", "backup", "migrate"} <= lines.keys()
    assert not {"startapp", "shell", "spectacular"} & lines.keys()
    assert not list(tmp_path.iterdir())
