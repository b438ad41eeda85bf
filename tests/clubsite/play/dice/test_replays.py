"""The replay and the analysis of a race that people played, and their static copy."""

import re

import pytest

from clubsite.website.copying.crawl import site_files
from clubsite.website.copying.layout import file_for
from races.tasks import analyse_races
from races.web.models import Stage
from tests.clubsite.forms import words
from tests.clubsite.play.dice.races import address, friendly
from tests.races.web.playing import open_round

pytestmark = pytest.mark.slow


def test_a_friendly_has_its_circuits_name_and_each_car_its_own_number(club, client):
    playing = friendly(club, bots=3)
    numbers = [crew["label"] for crew in playing.race.crews]
    assert numbers != ["1", "2", "3", "4"], "the grid must differ from the order of entry"
    replay = client.get(address(playing))
    assert f"{playing.web.circuit_name} Friendly" in words(replay)
    assert re.findall(r'"soft">#(\d)<', replay.text) == numbers
    analyse_races()
    analysis = client.get(address(playing, "analysis/"))
    assert f"Luck or skill? Friendly {playing.web.circuit_name}" in words(analysis)
    for page in (replay, analysis):
        assert address(playing, "dice/") in page.text
        assert playing.race.public_id not in words(page)
        assert f'content="{playing.web.circuit_name} · Harbour Club"' in page.text


def test_a_static_copy_has_a_rounds_replay_and_dice_but_nothing_live(club, client):
    done = open_round(club, bots_for="Ana Bo Cleo Dev").until(Stage.DONE)
    live = open_round(club, number=2)
    assert f"{club.round(1)} Raced on the web" in words(client.get(address(done)))
    files = dict(site_files(club.league))
    assert b"The dice check out" in files[f"races/{done.race.public_id}/dice/index.html"]
    assert [name for name in files if re.match(r"races/\w+/live", name)] == []
    assert file_for(live.web.get_absolute_url(), club.league) is None
