"""Three people on their phones and seven bots run a league round, through to the standings."""

import time

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.phone import assert_fits, press
from tests.browser.web_race import drive, new_phone, state, tap_after_last, wait_past
from tests.browser.web_races_to_join import prepare, three_people_and_seven_bots
from tests.servers import serving

DRIVERS = {"Pat": "Ana", "Sam": "Bo", "Kai": "Cleo"}


def build_car(phone, driver):
    expect(phone).to_have_title(f"Your turn: {driver} · Round 1: Paddock")
    press(phone, "Body: one fewer")
    expect(phone.get_by_text("Points left: 1")).to_be_visible()
    press(phone, "Tyres: one more")
    word = phone.get_by_label("Your word for the dice")
    expect(word).not_to_be_empty()
    # With the same words, it is the same race every time.
    word.fill(driver)
    assert_fits(phone)
    turn = state(phone)["turn"]
    press(phone, "Ready to race")
    wait_past(phone, turn)


def take_turn(phone, kind):
    if kind in ("lap", "tyres"):
        phone.get_by_role("radio", name="Hard").tap()
        name = "Start the lap" if kind == "lap" else "Fit these tyres"
        tap_after_last(phone, phone.get_by_role("button", name=name))
    else:
        drive(phone, kind)


def play_until(phones, stage, kind=None):
    """Gives the phone that got there first. Nobody ever reloads."""
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        for phone in phones:
            while (now := state(phone))["kind"] or now["stage"] == stage:
                if now["stage"] == stage and kind in (None, now["kind"]):
                    return phone
                if not now["kind"]:
                    break
                take_turn(phone, now["kind"])
                wait_past(phone, now["turn"])
        phones[0].wait_for_timeout(50)
    raise AssertionError(f"the race never got to {stage}")


def test_three_phones_and_seven_bots_race_a_round_into_the_standings(page, env):
    with serving(env) as site:
        address = site.address.replace("127.0.0.1", HOST)
        links = prepare(env, three_people_and_seven_bots)
        faults, spectator = [], page
        spectator.goto(address + links["watch"])
        spectator.evaluate("window.neverReloaded = true")
        phones = [new_phone(page, address + links[player], faults) for player in DRIVERS]
        for phone, driver in zip(phones, DRIVERS.values(), strict=True):
            build_car(phone, driver)

        phone = play_until(phones, "qualifying", "gear")
        expect(phone.get_by_role("timer")).to_contain_text("0:")
        play_until(phones, "tyres")
        expect(phones[0].locator("#order tbody tr")).to_have_count(10)

        phone = play_until(phones, "racing", "move")
        driver = phone.locator(".driver strong").inner_text()
        expect(spectator.locator("#prompt")).to_contain_text(f"Waiting for {driver}")
        car = spectator.locator(".piece", has_text=driver).locator(".car")
        before, now = car.get_attribute("transform"), state(phone)
        drive(phone, "move")
        wait_past(phone, now["turn"])
        expect(car).not_to_have_attribute("transform", before)
        expect(spectator.locator("#spoken")).to_contain_text(driver)

        play_until(phones, "done")
        expect(spectator.locator("#prompt")).to_contain_text("wins the race", timeout=15_000)
        assert spectator.evaluate("window.neverReloaded")
        phone = phones[0]
        phone.get_by_role("link", name="Standings").wait_for()
        result = [text.split()[0] for text in phone.locator("#order .who > span").all_inner_texts()]
        finishers = phone.locator("#order tr.finished").count()
        press(phone, "Standings")
        lines = phone.locator("table").first.locator("tbody tr")
        expect(lines).to_have_count(10)
        assert set(DRIVERS.values()) & set(result[:finishers])
        for place, name in enumerate(result[:finishers]):
            expect(lines.nth(place).locator(".name")).to_contain_text(name)
            expect(lines.nth(place).locator(".total .why")).to_have_text(str(10 - place))
        assert faults == []
