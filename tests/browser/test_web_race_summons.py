"""A player who is looking elsewhere when their turn comes."""

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.phone import press
from tests.browser.web_race import drive, new_phone, state, wait_past
from tests.browser.web_races_to_join import a_friendly_on_the_grid, prepare
from tests.servers import serving


def play_the_turn(phone):
    expect(phone.locator("#decision")).to_be_visible(timeout=15_000)
    for _decision in ("gear", "move"):
        now = state(phone)
        drive(phone, now["kind"])
        wait_past(phone, now["turn"])


def test_a_turn_calls_its_player_from_down_the_page_from_the_dice_and_from_the_stands(page, env):
    faults = []
    with serving(env) as site:
        address = site.address.replace("127.0.0.1", HOST)
        links = prepare(env, a_friendly_on_the_grid)
        pat = new_phone(page, address + links["Pat"], faults)
        summons = pat.locator("#summons")
        expect(summons).to_be_hidden()
        pat.locator("footer").scroll_into_view_if_needed()
        expect(summons).to_have_text("Your turn: Pat")
        summons.tap()
        expect(pat.locator("#prompt")).to_be_in_viewport()
        expect(summons).to_be_hidden()

        press(pat, "How to check them")
        expect(summons).to_be_in_viewport()
        summons.tap()
        play_the_turn(pat)
        pat.locator("footer").scroll_into_view_if_needed()
        expect(summons).to_be_hidden()

        pat.goto(address + links["watch"])
        press(pat, "Back to your car")
        expect(pat).to_have_url(address + links["Pat"])
    assert faults == []
