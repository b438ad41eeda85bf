"""The marshal's page tells the truth about its taps."""

import pytest
from playwright.sync_api import expect

from league.models import Heat
from league.services.links import revoke_private_link
from qualifying.models import Lap
from qualifying.services import laps
from tests.browser.live import SOON, open_link
from tests.browser.phone import assert_fits, press
from tests.browser.test_race_night import tap

SAVED = "Every tap is saved."


@pytest.fixture
def phone(served_club, page):
    """It has counted two of Ana's rolls."""
    open_link(page, served_club, Heat.main(served_club.round(1)))
    press(page, "Ana")
    tap(page, "+1 roll", 2)
    expect(page.get_by_text(SAVED)).to_be_visible()
    return page


def test_a_phone_says_when_another_takes_its_lap_over_and_can_take_it_back(phone):
    other = phone.context.browser.new_page()
    other.goto(phone.url)
    other.get_by_role("button", name="Go on with this lap").click()
    for _roll in range(2):
        press(other, "+1 roll")
    expect(other.get_by_text(SAVED)).to_be_visible()
    notice = phone.locator("#refused")
    expect(notice).to_contain_text("Another phone has gone on with this lap.", timeout=SOON)
    tap(phone, "+1 roll")
    expect(notice.get_by_text("Not saved. This phone counted: rolls 3")).to_be_visible()
    expect(phone.get_by_text(SAVED)).to_be_hidden()
    assert_fits(phone)
    assert Lap.objects.get().rolls == 4

    press(phone, "Discard it")
    phone.get_by_role("button", name="Go on with this lap").click()
    tap(phone, "+1 roll")
    expect(phone.get_by_text(SAVED)).to_be_visible()
    expect(other.locator("#refused")).to_contain_text("Another phone", timeout=SOON)
    assert Lap.objects.get().rolls == 5


def test_a_phone_names_a_lap_that_was_removed_and_a_link_that_was_revoked(served_club, phone):
    club = served_club
    phone.context.set_offline(True)
    tap(phone, "+1 roll")
    laps.remove_lap(lap=Lap.objects.get(), actor=club.actor)
    phone.context.set_offline(False)
    expect(phone.locator("#refused")).to_contain_text("has removed this lap", timeout=SOON)
    expect(phone.get_by_text(SAVED)).to_be_hidden()
    assert not Lap.objects.exists()

    press(phone, "Discard it")
    revoke_private_link(holder=Heat.main(club.round(1)), actor=club.actor)
    expect(phone.get_by_text("This link has been revoked.")).to_be_visible(timeout=SOON)
    expect(phone.get_by_text("Qualifying is over.")).to_be_hidden()
    expect(phone.get_by_text(SAVED)).to_be_hidden()


def test_offline_a_blown_engine_looks_like_one_and_leaves_debris_for_the_next(phone):
    phone.context.set_offline(True)
    tap(phone, "Was a top roll", 2)
    expect(phone.get_by_role("button", name="Was a top roll")).to_be_disabled()
    press(phone, "Finish the lap")
    press(phone, "1")
    press(phone, "4")
    expect(phone.locator("[data-show=failure]")).to_have_text("Blown engine")
    expect(phone.locator("[data-show=total]")).to_have_text("–")

    press(phone, "Next driver")
    press(phone, "Bo")
    expect(phone.get_by_text("Debris on the circuit: Ana")).to_be_visible()
    tap(phone, "+1 roll")
    tap(phone, "Debris crossed")
    press(phone, "Finish the lap")
    press(phone, "Roll for me")
    expect(phone.locator("[data-show=total]")).to_have_text("?")
    assert_fits(phone)
    press(phone, "Undo")
    press(phone, "3")
    expect(phone.locator("[data-show=failure]")).to_have_text("Out on debris")

    phone.context.set_offline(False)
    expect(phone.get_by_text(SAVED)).to_be_visible(timeout=SOON)
    dice = list(Lap.objects.values_list("engine_rolls", "debris_rolls"))
    assert dice == [([1, 4], []), ([], [3])]
