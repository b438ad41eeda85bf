"""The widget in a club's own page, on another origin than Pitboard's."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from league.models import Season, User
from league.services import leagues
from tests.browser.conftest import HOST
from tests.clubsite.website import guide
from tests.clubsite.website.sites import AWKWARD, file_server, rename_awkwardly

PAGE = """<!DOCTYPE html><html lang="{language}"><meta charset="utf-8">
<body style="font-family: Georgia; color: rgb(0, 80, 40)">{body}"""
COUNT_FETCHES = """() => {
    const real = fetch;
    window.asked = 0;
    fetch = (...all) => (asked++, real(...all));
}"""


def meanwhile(work, *arguments, **options):
    """In another thread, since Django refuses queries beside Playwright's event loop."""

    def run():
        try:
            return work(*arguments, **options)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


@pytest.fixture
def club(live_server, live_club):
    live_club.publish(1, "Ana Bo Cleo")
    return live_club


@pytest.fixture
def show(club, page, tmp_path):
    """Opens a plain page of the club's own site, with this pasted into it."""
    with file_server(tmp_path) as port:

        def open_page(body, language="en"):
            name = f"{len(list(tmp_path.iterdir()))}.html"
            (tmp_path / name).write_text(PAGE.format(body=body, language=language), "utf-8")
            page.goto(f"http://{HOST}:{port}/{name}")

        yield open_page


def rows(scope):
    return scope.locator("pitboard-table [part=row]")


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_one_line_copied_from_the_panel_shows_live_standings_on_another_origin(
    club, page, show, live_server
):
    client = Client()
    meanwhile(lambda: client.force_login(User.objects.get()))
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    page.context.add_cookies([cookie | {"url": live_server.url}])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{live_server}/admin/leagues/harbour-club/website/")
    expect(rows(page)).to_have_count(3)
    page.get_by_role("button", name="Copy").first.tap()
    expect(page.get_by_text("Copied.")).to_be_visible()
    line = page.evaluate("navigator.clipboard.readText()")

    page.clock.install()
    show(line)
    expect(rows(page)).to_have_text(["1AnaComet10", "2BoComet6", "3CleoHeron4"])
    expect(rows(page).first).to_have_css("font-family", "Georgia")
    expect(rows(page).first).to_have_css("color", "rgb(0, 80, 40)")

    meanwhile(club.publish, 2, "Cleo Dev Bo")
    page.clock.fast_forward("01:01")
    after = ["1CleoHeron14", "2AnaComet10", "3BoComet10", "4DevHeron6"]
    expect(rows(page)).to_have_text(after)

    page.context.set_offline(True)
    with page.expect_console_message(lambda message: "Pitboard: no table" in message.text):
        page.clock.fast_forward("01:01")
    expect(rows(page)).to_have_text(after)
    page.context.set_offline(False)
    with page.expect_event("requestfinished") as check:
        page.clock.fast_forward("01:01")
    assert "if-none-match" in check.value.all_headers()

    set_hidden(page, True)
    page.evaluate(COUNT_FETCHES)
    page.clock.run_for("10:00")
    assert page.evaluate("asked") == 0
    meanwhile(rename_awkwardly, club)
    set_hidden(page, False)
    expect(rows(page).nth(1)).to_contain_text(AWKWARD["Ana"])
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    meanwhile(leagues.update_league, league=club.league, is_public=False, actor=club.actor)
    page.clock.fast_forward("01:01")
    expect(page.get_by_text("There is no public league")).to_be_visible()
    assert rows(page).count() == 0


def test_a_mistyped_line_shows_the_reason_and_a_seasons_name_is_understood(
    club, page, show, live_server, command, tmp_path
):
    meanwhile(Season.objects.update, name="Season 26/27")
    meanwhile(command, "publish_site", "harbour-club", tmp_path / "league")
    live, copied = f"{live_server}/harbour-club", "league"
    lines = [
        (live, 'data-season="Season 26/27"'),
        (live, 'data-season="Season 2"'),
        (live, 'data-show="last result"'),
        (copied, 'data-show="last result"'),
    ]
    show("".join(f'<script src="{at}/embed/widget.js" {typed}></script>' for at, typed in lines))
    named, no_season, no_table, no_file = page.locator("pitboard-table").all()
    expect(named.get_by_role("link")).to_have_attribute("href", f"{live}/2026/")
    expect(no_season).to_contain_text("no season “Season 2”. Choose one of: 2026.")
    expect(no_table).to_contain_text("no table “last result”. Choose one of: drivers")
    expect(no_file).to_contain_text("Check “data-show” and “data-season”.")


def test_the_guides_examples_and_the_widget_of_a_static_copy(
    club, page, show, live_server, command, tmp_path
):
    plain, teams, styled, framed, copied = (
        example.replace(guide.SERVER, live_server.url) for example in guide.examples("html")
    )
    show(plain + teams + styled + plain.replace("drivers", "driver"), language="fr-CA")
    drivers, best_team, result, mistyped = page.locator("pitboard-table").all()
    expect(drivers.locator("thead")).to_contain_text("Pilote")
    expect(best_team.locator("[part=row]")).to_have_text(["1Comet16"])
    expect(result.locator("[part=title]")).to_have_css("text-transform", "uppercase")
    expect(mistyped).to_contain_text("drivers, teams")

    # The second time, the frame is answered with a 304.
    for _ in range(2):
        show(framed)
        expect(rows(page.frame_locator("iframe"))).to_have_count(3)
    expect(rows(page.frame_locator("iframe")).first).to_have_css("color", "rgb(34, 34, 34)")
    expect(rows(page.frame_locator("iframe")).first).to_have_css("font-family", "Georgia")

    meanwhile(command, "publish_site", "harbour-club", tmp_path / "league")
    failures, hosts = [], set()
    page.on("response", lambda answer: answer.status >= 400 and failures.append(answer.url))
    page.on("request", lambda request: hosts.add(request.url.split("/")[2].split(":")[0]))
    show(copied + '<iframe src="league/2026/embed/drivers.html?top=2"></iframe>')
    expect(rows(page)).to_have_text(["1AnaComet10", "2BoComet6", "3CleoHeron4"])
    expect(rows(page.frame_locator("iframe"))).to_have_count(2)
    expect(rows(page.frame_locator("iframe")).first).to_have_css("color", "rgb(0, 80, 40)")
    page.get_by_role("link", name="Harbour Club · 2026").tap()
    page.get_by_role("link", name="Standings", exact=True).tap()
    expect(page.get_by_role("heading", name="Drivers")).to_be_visible()
    assert ([url for url in failures if "favicon" not in url], hosts) == ([], {HOST})
