"""Every route, as someone who has no business there."""

import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver

from clubsite.tokens import find_token, issue_token
from clubsite.webhooks.services import add_webhook
from league.models import Change, Circuit, Ruling, Upload, User
from league.services import leagues, people
from tests.club import Club
from tests.clubsite.forms import send, visit
from tests.night import Evening
from tests.races.bots import simulate

SECRETS = ("Harbour Club", "Cleo", "Heron", "Quarry")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from (
            routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]
        )


@pytest.fixture
def addresses(club):
    """Each route that names something of a private league's, filled in."""
    leagues.update_league(league=club.league, is_public=False, connects=True, actor=club.actor)
    evening = Evening(club, 2)
    evening.open_pits(3, 1)
    lap = evening.lap("Cleo", 15)
    race = simulate(evening, preview=True)
    heat = club.publish(2, "Cleo Ana").heat
    ruling = club.rule("warning", "Cleo")
    things = {
        "driver": club.named("Cleo"),
        "team": club.named("Heron"),
        "player": club.league.players.first(),
        "circuit": people.add(model=Circuit, league=club.league, name="Quarry", actor=club.actor),
        "round": club.round(2),
        "ruling": ruling,
        "entry": club.season.entries.last(),
        "heat": heat,
        "lap": lap,
        "race": race,
        "upload": Upload.objects.create(
            league=club.league,
            user_id=club.actor.user_id,
            name="a",
            content=b"round,driver,position\n1,Cleo,1",
        ),
        "webhook": add_webhook(
            league=club.league, name="Quarry", url="https://club.invalid/", actor=club.actor
        ),
        "token": find_token(
            issue_token(league=club.league, name="Quarry", access="read", actor=club.actor)
        ),
        "league": club.league,
        "change": Change.objects.first(),
        "user": User.objects.get(),
    }

    def fill(route):
        if model := re.match(r"/admin/league/(\w+)/<path:object_id>/\w", route):
            return route.replace("<path:object_id>", str(things[model[1]].pk))
        fixed = {"league": club.league.slug, "number": "1", "side": "driver", "use": "official"}
        fixed |= {"step": "grid", "order": "grid", "decision": "void", "sheet": "grid"}
        fixed |= {"name": "drivers", "suffix": "json", "turn": "1"}
        fixed["season"] = club.season.public_id if route.startswith("/admin/") else club.season.slug

        def part(found):
            name = found[2].removesuffix("_id")
            name = (
                found[1].replace("ies/", "y").removesuffix("s/")
                if name in ("id", "public")
                else name
            )
            return (found[1] or "") + (fixed.get(name) or things[name].public_id)

        return re.sub(r"(\w+/)?<\w+:(\w+)>", part, re.sub(r"\(\?P<file>.*", "results.csv", route))

    named = [
        r
        for r in routes()
        if re.search(r"<\w+:(league|season)>|/admin/league/\w+/<path:object_id>/\w", r)
    ]
    assert len(named) > 70
    return list(map(fill, named))


def test_its_own_commissioner_can_open_them_all(panel, addresses):
    answers = {address: panel.get(address, follow=True).status_code for address in addresses}
    closed = {address for address, status in answers.items() if status not in (200, 401, 405)}
    # What other sites fetch is the same for everyone.
    embedded = {address for address in addresses if "/embed/" in address}
    assert {answers[address] for address in embedded} == {404}
    closed -= embedded
    assert all(
        re.match(r"/admin/league/(user/|change/\d+/delete)", address) for address in closed
    ), closed


@pytest.mark.parametrize("visitor", ["stranger", "another commissioner"])
def test_nobody_else_can_see_or_change_any(client, club, addresses, visitor):
    if visitor != "stranger":
        client.force_login(User.objects.get(pk=Club("Other", "lee", empty=True).actor.user_id))
    logged = Change.objects.count()
    for address in addresses:
        for answer in (
            client.get(address),
            client.post(address, {"post": "yes", "name": "X", "edition": 1}),
        ):
            assert answer.status_code in (302, 401, 403, 404, 405), address
            assert not any(secret in answer.text for secret in SECRETS), address
    assert (Change.objects.count(), Ruling.objects.count()) == (logged, 1)


def test_lists_searches_and_bulk_actions_keep_to_a_commissioners_own_leagues(
    client, club, addresses
):
    other = Club("Other", "lee", empty=True)
    client.force_login(User.objects.get(pk=other.actor.user_id))
    lists = [
        route
        for route in routes()
        if re.fullmatch(r"/(admin/(league/(\w+/(add/)?)?)?|api/v1/leagues/)?", route)
    ]
    searches = [
        "/admin/search/?s=Cleo&extended=1",
        "/admin/autocomplete/?app_label=league&model_name=entry&field_name=driver",
    ]
    for address in (*lists, *searches, f"/admin/league/driver/?league__id__exact={club.league.pk}"):
        text = client.get(address, follow=True).text
        assert not any(secret in text for secret in SECRETS[:1] + SECRETS[2:]), address
        assert "Cleo" not in text or "Cleo" in address
    bo = club.named("Bo")
    client.post(
        "/admin/league/driver/",
        {"action": "delete_selected", "_selected_action": [bo.pk], "post": "yes"},
    )
    send(visit(client, "league_driver_add"), league=club.league.pk, name="Mole")
    assert list(club.league.drivers.values_list("name", flat=True)) == ["Ana", "Bo", "Cleo", "Dev"]


def test_pitfall_15_a_draft_shows_nowhere_in_public(client, club):
    heat, round_ = club.draft(5, "Cleo Dev"), club.round(5)
    for address in (
        club.page,
        round_.get_absolute_url(),
        f"{club.page}calendar/",
        f"{club.page}results.csv",
        f"{club.api}results/",
        f"{club.api}rounds/{round_.public_id}/",
    ):
        answer = client.get(address)
        assert (answer.status_code, "Cleo" in answer.text) == (200, False)
    assert client.get(f"{club.page}results/{heat.public_id}/1/").status_code == 404


def test_a_page_cached_while_public_is_not_served_once_private(client, club):
    assert client.get(club.page).status_code == 200
    leagues.update_league(league=club.league, is_public=False, actor=club.actor)
    assert client.get(club.page).status_code == 404


def test_the_admin_gives_away_no_other_leagues_address(panel, club):
    other = Club("Secret", "lee", empty=True).league
    kind = ContentType.objects.get_for_model(other)
    assert panel.get(f"/admin/r/{kind.pk}/{other.pk}/").status_code == 404
