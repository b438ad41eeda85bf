"""Ways to reach a served club's pages, and to make the network let a form down."""

from django.urls import reverse
from playwright.sync_api import expect

from league.services.links import issue_private_link
from tests.browser.conftest import HOST

# Longer than a few of a live page's looks at the server.
SOON = 15_000


def open_panel(page, club, name, *things):
    arguments = [getattr(thing, "public_id", thing) for thing in things]
    page.goto(club.address + reverse(f"admin:{name}", args=arguments))


def open_step(page, club, step):
    open_panel(page, club, f"desk_{step}", club.season, club.round(1))


def open_link(page, club, holder):
    page.goto(club.address + issue_private_link(holder=holder, actor=club.actor).get_absolute_url())


def field(page, label):
    return page.get_by_label(label, exact=True)


def settle(page):
    """Wait for the answer to the last form sent."""
    expect(page.locator("body[aria-busy]")).to_have_count(0, timeout=SOON)


def on_next_post(page, act):
    def handle(route):
        if route.request.method != "POST":
            return route.fallback()
        act(route)
        return page.unroute("**/*", handle)

    page.route("**/*", handle)


def answer_with_a_server_error(route):
    route.fulfill(status=502, body="Bad gateway")


def lose_the_answer(route):
    request = route.request
    local = request.url.replace(HOST, "127.0.0.1")
    headers = request.all_headers() | {"host": request.url.split("/")[2]}
    assert route.fetch(url=local, headers=headers).status == 204
    route.abort()


def expect_failure(page, words):
    expect(page.locator(".form-failure")).to_contain_text(words)
    expect(page.locator(".form-failure")).to_be_in_viewport()
