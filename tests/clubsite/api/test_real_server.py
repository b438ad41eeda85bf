"""The bot in docs/api.md, and a restart in mid-race, against `serve` in its own process."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.engine.boards import PADDOCK
from tests.servers import MANAGE, ROOT, environment, running, wait_for

pytestmark = pytest.mark.journey

SET_UP = """
import sys
from league.models import Circuit
from league.services import leagues, links, people
from tests.club import Club

club = Club()
leagues.update_league(league=club.league, races_on_web=True, is_public=False, actor=club.actor)
people.add(model=Circuit, league=club.league, name="Mill", board=sys.stdin.read(), actor=club.actor)
print(links.issue_private_link(holder=club.league.players.get(name="Pat"), actor=club.actor).secret)
"""
PRACTICE = {"circuit": "Mill", "bots": 1, "laps": 1}


class Pat:
    """A player of a private league, on a site that can be started and killed."""

    def __init__(self, folder):
        self.env = environment(folder)
        self.manage("migrate", "--verbosity", "0")
        self.secret = self.manage("shell", "--no-imports", "-c", SET_UP, input=PADDOCK).strip()

    def manage(self, *arguments, **options):
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.check_output(command, env=self.env, text=True, **options)

    @contextmanager
    def serving(self):
        command = [*MANAGE, "serve", "--port", "0"]
        with running(command, env=self.env, stdout=subprocess.PIPE, text=True) as process:
            self.races = re.search(r"http://\S+", process.stdout.readline())[0] + "api/v1/races/"
            yield process

    def call(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        with urlopen(
            Request(self.races + path, body and json.dumps(body).encode(), headers)
        ) as got:
            return json.load(got)

    def due(self, race):
        def own():
            return next((each for each in self.call(race)["decisions"] if each["own"]), None)

        return wait_for(own, "Pat's turn")

    def run_the_bot(self, race):
        guide = (ROOT / "docs" / "api.md").read_text("utf-8")
        bot = re.search(r"# Your own bot\n.*?```python\n(.*?)```", guide, re.DOTALL)[1]
        command = [sys.executable, "-I", "-S", "-c", bot, self.races + race, self.secret]
        return subprocess.check_output(command, env={}, text=True, timeout=180).splitlines()


@pytest.fixture(scope="module")
def pat(tmp_path_factory):
    return Pat(tmp_path_factory.mktemp("site"))


def test_the_guides_bot_builds_qualifies_and_races_to_the_flag(pat):
    with pat.serving():
        race = pat.call("practice/", PRACTICE)["id"] + "/"
        printed, scene = pat.run_the_bot(race), pat.call(race)
        events = pat.call(f"{race}record/")["events"]
    assert scene["stage"] == "done"
    assert [line.split()[1] for line in printed] == [c["name"].split()[0] for c in scene["cars"]]
    (own,) = (car for car in scene["cars"] if car["own"])
    assert own["qualifying"]
    moves = [e for e in events if e["event"] == "moved" and e["car"] == own["number"]]
    assert {move.get("by") for move in moves} == {None}, "no stand-in helped"


def test_a_server_killed_just_after_a_roll_has_the_same_roll_and_races_on(pat, tmp_path):
    with pat.serving() as process:
        race = pat.call("practice/", PRACTICE | {"grid": "d20"})["id"] + "/"
        while True:
            due = pat.due(race)
            answer = {"turn": due["turn"], "option": due["options"][0]["id"]}
            events = pat.call(f"{race}events/")["results"]
            scene = pat.call(f"{race}decisions/", answer)
            if due["kind"] == "gear":
                break
        process.kill()
        process.wait()
    (move,) = scene["decisions"]

    with pat.serving():
        assert pat.call(race) == scene
        kept = pat.call(f"{race}events/")["results"]
        assert kept[: len(events)] == events
        assert (kept[-1]["number"], kept[-1]["event"]["roll"]) == (scene["events"], move["cells"])
        with pytest.raises(HTTPError) as again:
            pat.call(f"{race}decisions/", answer)
        assert json.load(again.value)["code"] == "already_played"
        assert pat.due(race) == move
        pat.run_the_bot(race)
        record = pat.call(f"{race}record/")

    assert record["events"][: len(kept)] == [each["event"] for each in kept]
    assert record["fair_dice"]["hash"] == scene["hash"]
    (tmp_path / "race.json").write_text(json.dumps(record))
    assert "Pat" in pat.manage("verify", tmp_path / "race.json")
