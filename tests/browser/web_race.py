"""What a player's thumb does on the race page."""

import math
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
# For this long, the page takes a second tap in the same place for part of a double tap.
DOUBLE_TAP_MS = 450
_last_taps = WeakKeyDictionary()


def new_phone(page, address, faults):
    """It shares no cookies with any other, and skips the animations, which only cost time."""
    phone = page.context.browser.new_context(**PHONE, reduced_motion="reduce").new_page()
    phone.on("pageerror", lambda error: faults.append(str(error)))
    phone.on(
        "console", lambda entry: "Content Security" in entry.text and faults.append(entry.text)
    )
    phone.goto(address)
    return phone


def state(page):
    return page.evaluate("({...state.dataset})")


def wait_past(page, turn):
    expect(page.locator("#state")).not_to_have_attribute("data-turn", turn, timeout=30_000)


def assert_needs_no_scrolling(page):
    assert page.evaluate(
        """() => document.documentElement.scrollWidth <= innerWidth
            && [board, decision.querySelector("button")]
                .map(each => each.getBoundingClientRect())
                .every(box => box.top >= 0 && box.bottom <= innerHeight)"""
    )


def careful_gear(page):
    """The highest of those that are least likely to cost anything, or to put the car out."""
    harms = page.locator(".faces").evaluate_all(
        """dice => dice.map(die => [die.dataset.gear, ["costs", "spins", "out"].reduce(
            (sum, risk, n) => sum + 4 ** n * die.getElementsByClassName(risk).length, 0
        ) / die.children.length])"""
    )
    return min(reversed(harms), key=lambda pair: pair[1] > 0.4 and pair[1])[0]


def tap_after_last(page, target):
    """Playwright is quicker than any thumb, so it waits where it could pass for a double tap."""
    box, (x, y) = target.bounding_box(), _last_taps.get(page, (0, 0))
    _last_taps[page] = at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if math.dist(at, (x, y)) < 60:
        page.wait_for_timeout(DOUBLE_TAP_MS)
    target.tap()


def tap_cell(page, option):
    """On the board, and then through whatever it asks."""
    cell, value = option.get_attribute("data-cell"), option.get_attribute("value")
    tap_after_last(page, page.locator(f'[data-end="{cell}"]'))
    if page.locator("#ask").is_visible():
        tap_after_last(page, page.locator(f'#ask [value="{value}"]'))


def drive(page, kind):
    """One decision on the track."""
    assert_needs_no_scrolling(page)
    if kind == "gear":
        tap_after_last(page, page.locator(f'.gear [value="{careful_gear(page)}"]'))
        tap_after_last(page, page.get_by_role("button", name="Roll"))
    elif kind == "move":
        tap_cell(page, page.locator("#decision .option").first)
    else:
        assert kind == "slipstream"
        tap_after_last(page, page.get_by_role("button", name="Stay here"))
