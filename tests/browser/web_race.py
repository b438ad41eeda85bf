"""Sets a race up in a server's own database, and drives in it with a thumb."""

import json
import subprocess
from dataclasses import replace

from playwright.sync_api import expect

from engine.rules import WEB
from league.services import entries, leagues, rounds
from league.sheets.lists import read_signups
from tests.browser.phone import assert_fits, press
from tests.club import Club
from tests.races.web.playing import open_friendly, open_round
from tests.servers import MANAGE, ROOT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
# Ten places on the grid, and a lap of about six rolls.
SHORT = """\
name Paddock
weather rain=1-2 changeable=3-6 sun=7-20
straight 19 20 21
corner stops=1 short=2 long=4
  L | > > . .
  M  | > . .
  R   | . .
straight 5 6 7
corner stops=1 short=3 long=5
  L | > > . . .
  M  | > . . .
  R   | . . .
finish s1.L16 s1.M17 s1.R17
grid s1.R16 s1.L14 s1.R13 s1.L11 s1.R10 s1.L8 s1.R7 s1.L5 s1.R4 s1.L2
bend c1 R180
"""


def prepare(env, name):
    """Runs one of the functions below where Django can reach the server's database."""
    script = f"from {__name__} import *; print(json.dumps({name}()))"
    done = subprocess.run(
        [*MANAGE, "shell", "--verbosity", "0", "--command", script],
        env=env,
        cwd=ROOT,
        check=True,
        stdout=subprocess.PIPE,
    )
    return json.loads(done.stdout)


def three_people_and_seven_bots():
    club = Club(empty=True)
    bots = ["Dev", "Eve", "Finn", "Gus", "Hal", "Ida", "Jo"]
    lines = ["Pat, Comet, Ana", "Sam, Heron, Bo", "Kai, Lynx, Cleo", *bots]
    entries.sign_up(season=club.season, signups=read_signups("\n".join(lines)), actor=club.actor)
    club.score_by(points=list(range(10, 0, -1)))
    rounds.add_round(season=club.season, name="Paddock", laps=1, actor=club.actor)
    return _addresses(
        club, open_round(club, bots_for=" ".join(bots), board=SHORT, turn_seconds=120)
    )


def a_friendly_on_the_grid():
    club, rules = Club(), replace(WEB, laps=2, weather=False, tyre_choice=False)
    return _addresses(club, open_friendly(club, rules=rules).until("racing", "gear", "Pat"))


def _addresses(club, playing):
    leagues.update_league(league=club.league, is_public=True, actor=club.actor)
    race, people = playing.race.public_id, club.league.players.exclude(link=None)
    links = {player.name: f"/link/{player.link.secret}/races/{race}/" for player in people}
    return links | {"watch": playing.web.get_absolute_url()}


def state(page):
    return page.locator("#state").evaluate("state => ({...state.dataset})")


def wait_past(page, turn):
    expect(page.locator("#state")).not_to_have_attribute("data-turn", turn, timeout=15_000)


def assert_needs_no_scrolling(page):
    assert_fits(page)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(page.locator("#decision button").first).to_be_in_viewport(ratio=1)


def careful_gear(page):
    """The highest of those that are least likely to cost anything, or to put the car out."""
    harms = page.locator(".faces").evaluate_all(
        """dice => dice.map(die => [die.dataset.gear, ["costs", "spins", "out"].reduce(
            (sum, risk, n) => sum + 4 ** n * die.getElementsByClassName(risk).length, 0
        ) / die.children.length])"""
    )
    return min(reversed(harms), key=lambda pair: pair[1] > 0.4 and pair[1])[0]


def tap_cell(page, option):
    """On the board, and then through whatever it asks."""
    cell, value = option.get_attribute("data-cell"), option.get_attribute("value")
    page.locator(f'[data-end="{cell}"]').tap()
    if page.locator("#ask").is_visible():
        page.locator(f'#ask [value="{value}"]').tap()


def drive(page, kind):
    """One decision on the track."""
    assert_needs_no_scrolling(page)
    if kind == "gear":
        page.locator(f'.gear [value="{careful_gear(page)}"]').tap()
        page.get_by_role("button", name="Roll").tap()
    elif kind == "move":
        tap_cell(page, page.locator("#decision .option").first)
    else:
        press(page, "Stay here Turn the slipstream down")
