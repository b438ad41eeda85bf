"""The turn screen by keyboard, under clumsy fingers, and over a bad connection."""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.phone import press
from tests.browser.web_race import DOUBLE_TAP_MS, drive, new_phone, state, wait_past
from tests.browser.web_races_to_join import a_friendly_on_the_grid, prepare
from tests.servers import MANAGE, running, serving


def by_keys(page, *keys):
    turn = state(page)["turn"]
    page.wait_for_timeout(DOUBLE_TAP_MS)
    for key in keys:
        page.keyboard.press(key)
    wait_past(page, turn)


def until_turn(page):
    expect(page.locator("#decision")).to_be_visible(timeout=15_000)
    return state(page)["kind"]


def pinch(page):
    touch = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 20), ("touchMove", 50), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 150 + side * gap, "y": 250, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def keyboard_and_second_tab(pat, tab):
    by_keys(pat, "2", "Enter")
    expect(pat.locator("#spoken")).to_contain_text("Pat takes gear 2")
    tab.locator('.gear [value="1"]').tap()
    tab.get_by_role("button", name="Roll").tap()
    expect(tab.get_by_role("alert")).to_contain_text("That turn has been played already")
    expect(tab.locator(".die")).to_have_text(pat.locator(".die").inner_text())
    cell = pat.locator(".option").nth(1).get_attribute("data-cell")
    by_keys(pat, "ArrowDown", "Enter")
    expect(pat.locator("#remarks")).to_contain_text(f"Pat moves to {cell}")


def news_disturbs_nothing(pat, sam):
    board = pat.locator("#board")
    views = [board.get_attribute("viewBox")]
    for move_view in (
        lambda: pat.keyboard.press("+"),
        lambda: board.drag_to(board, source_position={"x": 60, "y": 200}),
        lambda: pat.mouse.wheel(0, 100),
        lambda: pinch(pat),
    ):
        move_view()
        expect(board).not_to_have_attribute("viewBox", views[-1])
        views.append(board.get_attribute("viewBox"))
    assert float(views[-1].split()[2]) < float(views[-2].split()[2]) / 2, "the pinch zooms in"
    press(pat, "Standing orders")
    gear = pat.get_by_label("Gear for turn 1 from now")
    gear.select_option("3rd")
    gear.focus()
    sam.locator("details.orders summary").tap()
    press(sam, "Hand the car to a bot")
    until_turn(pat)
    expect(pat).to_have_title("Your turn: Pat · Friendly: Paddock")
    expect(gear).to_be_focused()
    expect(gear).to_have_value("3")
    expect(board).to_have_attribute("viewBox", views[-1])
    pat.evaluate("scrollTo(0, 0)")


def double_tap(pat):
    """The second tap comes after the reply, when a move lies where the button was."""
    pat.locator('.gear [value="3"]').tap()
    box = pat.get_by_role("button", name="Roll").bounding_box()
    pat.evaluate(
        """([x, y]) => {
            const tap = {bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y};
            window.secondTap = new MouseEvent("click", tap);
            for (const _ of "12") roll.dispatchEvent(new MouseEvent("click", tap));
        }""",
        [box["x"] + 100, box["y"] + 10],
    )
    expect(pat.locator(".die")).to_be_visible()
    turn = state(pat)["turn"]
    pat.locator(".option").first.evaluate("option => option.dispatchEvent(secondTap)")
    expect(pat.locator("#race")).to_have_attribute("aria-busy", "false")
    expect(pat.locator("#refusal")).to_be_empty()
    assert state(pat)["turn"] == turn


def crash_on_purpose(pat):
    while (kind := until_turn(pat)) != "move" or not pat.locator(".end.out").count():
        if kind == "gear":
            by_keys(pat, pat.locator(".gear input").last.get_attribute("value"), "Enter")
        else:
            by_keys(pat, "Enter")
    turn, fatal = state(pat)["turn"], pat.locator("#decision [data-risk=out]").first
    fatal.tap()
    expect(pat.get_by_role("dialog")).to_contain_text("This move puts the car out")
    press(pat, "Choose another move")
    assert state(pat)["turn"] == turn
    pat.wait_for_timeout(DOUBLE_TAP_MS)
    fatal.tap()
    pat.wait_for_timeout(DOUBLE_TAP_MS)
    press(pat, "Yes, put the car out")
    expect(pat.locator("#call")).to_contain_text(re.compile(r"Pat [a-z, ]*out"))


def test_keys_a_second_tab_a_double_tap_a_restart_and_a_confirmation(page, env):
    faults = []
    with serving(env) as site:
        address, links = (
            site.address.replace("127.0.0.1", HOST),
            prepare(env, a_friendly_on_the_grid),
        )
        pat, tab, sam = (new_phone(page, address + links[n], faults) for n in ("Pat", "Pat", "Sam"))
        # The second tab hears no news, as if it had been asleep.
        tab.route("**/?news", lambda r: r.abort() if r.request.method == "GET" else r.continue_())
        keyboard_and_second_tab(pat, tab)
        tab.close()
        news_disturbs_nothing(pat, sam)
        sam.close()
        double_tap(pat)

    expect(pat.get_by_text("No connection")).to_be_visible()
    turn = state(pat)["turn"]
    drive(pat, "move")
    again = [*MANAGE, "serve", "--port", address.rpartition(":")[2]]
    with running(again, env=env, stdout=subprocess.DEVNULL):
        wait_past(pat, turn)
        expect(pat.get_by_text("No connection")).to_be_hidden()
        crash_on_purpose(pat)
    assert faults == []
