import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.servers import Site, environment, serving

NAMES = (os.environ.get("PITBOARD_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
# Like a laptop on a home network, and unlike localhost, this origin is not secure to a browser.
HOST = "laptop.test"
FLAGS = [
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
]


@pytest.fixture
def page():
    """A phone. Any script error or blocked resource fails the test."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    faults = []
    # Not shared between tests: while Playwright's event loop runs, Django refuses queries.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        phone = browser.new_context(
            viewport={"width": 360, "height": 740}, has_touch=True, timezone_id="Europe/Paris"
        )
        page = phone.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console", lambda entry: "Content Security" in entry.text and faults.append(entry.text)
        )
        yield page
        browser.close()
    assert faults == []


@pytest.fixture
def env(tmp_path):
    return environment(tmp_path / "data", PITBOARD_ALLOWED_HOSTS=HOST)


@pytest.fixture
def site(page, env):
    """`pitboard serve` on an empty database, with its first commissioner signed in."""
    with serving(env) as local:
        site = Site(*(url.replace("127.0.0.1", HOST) for url in (local.address, local.link)))
        page.goto(site.link)
        page.get_by_label("Your username").fill("kim")
        page.get_by_label("Choose a password").fill("a long phrase")
        page.get_by_role("button", name="Sign in").tap()
        yield site
