import re
import subprocess
import sys

import pytest

from clubsite.api.tokens import issue_token
from league.models import Change
from league.services import leagues
from tests.servers import ROOT


@pytest.mark.slow
def test_the_guides_script_runs_a_whole_round_with_a_token(live_server, live_club, worker):
    club = live_club
    leagues.update_league(league=club.league, connects=True, is_public=False, actor=club.actor)
    secret = issue_token(league=club.league, name="Laptop", access="write", actor=club.actor)
    guide = (ROOT / "docs" / "api.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    command = [sys.executable, "-c", script, live_server.url + club.api, secret]
    printed = subprocess.run(command, capture_output=True, text=True, env={}, check=False)
    assert printed.stdout.splitlines() == [
        *("Grid: Cleo Dev Ana Bo", "1 Cleo 10", "2 Ana 4", "3 Bo 3", "4 Dev 1")
    ], printed.stderr
    assert club.lines()["Cleo"]["results"][0]["pole"]
    assert club.points("teams") == {"Heron": 16, "Comet": 7}
    picks = Change.objects.filter(code="stand_taken", actor_name="Laptop")
    assert sorted(change.arguments["stand"] for change in picks) == [4, 5]
