import json
import re

import pytest

from league.models import Circuit, PrivateLink
from league.services import leagues, people, rounds
from league.services.links import issue_private_link
from qualifying.models import Lap
from qualifying.services import grid
from tests.club import Club
from tests.clubsite.forms import send, visit, words
from tests.clubsite.public.test_pages import crawl
from tests.night import Evening


def link(club, holder):
    holder = club.league.players.get(name=holder) if isinstance(holder, str) else holder
    return issue_private_link(holder=holder, actor=club.actor).get_absolute_url()


def tap(client, address, driver, *kinds):
    taps = json.dumps([[kind, None] for kind in kinds])
    return client.post(f"{address}laps/", {"driver": driver.public_id, "key": "k", "taps": taps})


@pytest.mark.slow
def test_a_player_picks_on_their_own_page_with_no_account_even_in_a_private_league(
    client, club, evening
):
    leagues.update_league(league=club.league, is_public=False, actor=club.actor)
    evening.open_pits(3)
    assert "Take stand" not in client.get(link(club, "Sam")).text
    page = client.get(link(club, "Pat"))
    assert ("It is your turn." in page.text, "no-store" in page["Cache-Control"]) == (True, True)
    for _double_tap in range(2):
        assert send(page, stand=2).status_code == 200
    assert evening.stands == {"Comet": 2, "Heron": None}
    assert club.league.changes.get(code="stand_taken").actor_name == "Pat"
    assert "Comet already has stand 2." in words(send(page, stand=3))


@pytest.mark.slow
def test_pitfall_15_a_link_acts_only_for_its_player_and_shows_no_draft(client, club, evening):
    evening.open_pits(3)
    club.draft(5, "Dev:out")
    sam, here = link(club, "Sam"), evening.round.public_id
    elsewhere = Evening(Club("Other", "lee"))
    elsewhere.open_pits(3)
    attempts = (
        {"round": here, "turn": 1, "stand": 1},
        {"round": here, "chooser": club.named("Comet").public_id, "stands": [1]},
        {"round": elsewhere.round.public_id, "turn": 1, "stand": 1},
    )
    assert [client.post(sam, attempt).status_code for attempt in attempts] == [409, 409, 404]
    assert {*evening.stands.values(), *elsewhere.stands.values()} == {None}
    edited = sam[:-2] + ("A/" if sam[-2] != "A" else "B/")
    as_marshal = sam.replace("/link/", "/link/marshal/")
    assert [client.get(address).status_code for address in (edited, as_marshal)] == [404, 404]
    assert "Retired" not in client.get(sam).text


@pytest.mark.slow
def test_pitfall_15_no_public_page_export_or_reply_holds_a_link_an_email_or_a_preference(
    client, club, evening
):
    club.league.players.update(email="hidden@club.invalid")
    evening.open_pits(3)
    send(client.get(link(club, "Sam")), stands=[3])
    evening.lap("Ana", 15)
    link(club, evening.heat)
    pages = list(crawl(client, club.page, "/harbour-club/").values())
    api = [f"rounds/{evening.round.public_id}/{part}/" for part in ("pits", "qualifying", "grid")]
    pages += [client.get(club.api + route) for route in (*api, "entries/", "teams/")]
    pages.append(client.get("/api/v1/leagues/harbour-club/players/"))
    hidden = [*PrivateLink.objects.values_list("secret", flat=True), "hidden@", "references"]
    assert any("/qualifying/" in page.request["PATH_INFO"] for page in pages[:-6])
    assert [text for text in hidden for page in pages if text.encode() in page.content] == []


@pytest.mark.slow
def test_links_are_made_printed_as_cards_and_revoked(panel, client, club, settings):
    settings.SITE_ADDRESS = "http://192.168.1.20:8000"
    page = send(visit(panel, "links", club.season), issue="all")
    cards = visit(panel, "cards", club.season).text
    addresses = re.findall(r"http://192.168.1.20:8000(/link/[\w-]{24}/)", cards)
    assert (len(addresses), cards.count('class="qr"')) == (2, 2)
    send(page, revoke=club.league.players.get(name="Pat").public_id)
    assert [client.get(address).status_code for address in addresses] == [404, 200]


def test_the_panel_says_when_its_addresses_cannot_work_on_a_phone(panel, club, evening):
    address = visit(panel, "desk_phones", club.season, evening.round).request["PATH_INFO"]
    assert "--lan" in panel.get(address, headers={"host": "127.0.0.1:8000"}).text


@pytest.mark.slow
def test_a_marshals_link_is_good_for_its_round_until_the_start(client, club, evening):
    marshal = link(club, evening.heat)
    answer = tap(client, marshal, club.named("Ana"), "roll", "top_roll", "finish").json()
    assert (answer["to_beat"], answer["drivers"][0]["lap"]["engine_owed"]) == (1, 1)
    assert Lap.objects.get().runner.session.heat.round == evening.round
    assert tap(client, marshal, Club("Other", "lee").named("Bo"), "roll").status_code == 400
    assert client.get(marshal.replace("marshal/", "")).status_code == 404
    evening.do(grid.start_race)
    refusal = tap(client, marshal, club.named("Bo"), "roll")
    assert (refusal.status_code, refusal.json()) == (409, {"error": "The race has started."})


@pytest.mark.parametrize("taps", ["", "[", "[" * 9000, '[["roll", 1]]'])
def test_taps_that_cannot_be_read_get_a_plain_answer(client, club, evening, taps):
    sent = {"driver": club.named("Ana").public_id, "key": "k", "taps": taps}
    assert client.post(f"{link(club, evening.heat)}laps/", sent).status_code == 400


def test_a_marshal_is_told_a_finished_laps_gap_to_par(client, club, evening):
    docks = people.add(
        model=Circuit, league=club.league, name="Docks", typed_par=1.2, actor=club.actor
    )
    rounds.update_round(round_=evening.round, circuit=docks, actor=club.actor)
    address, gaps = link(club, evening.heat), []
    for kinds in (("roll", "roll"), ("roll", "roll", "finish")):
        drivers = tap(client, address, club.named("Ana"), *kinds).json()["drivers"]
        gaps += [driver["lap"]["against_par"] for driver in drivers if driver["lap"]]
    assert gaps == ["", "0.8 over par"]


def test_a_revoked_link_says_so_when_it_is_opened(client, club, evening):
    addresses = link(club, evening.heat), link(club, "Pat")
    PrivateLink.objects.all().delete()
    for page in map(client.get, addresses):
        assert (page.status_code, "It has been revoked" in page.text) == (404, True)


@pytest.mark.slow
def test_preferences_that_were_emptied_are_called_saved_where_the_page_opens(client, club, evening):
    evening.open_pits(3)
    page = client.get(link(club, "Sam"))
    assert "Saved." not in page.text
    page = send(page, stands="")
    anchor = page.redirect_chain[0][0].partition("#")[2]
    assert re.search(rf'id="{anchor}".*?Saved\..*?</form>', page.text, re.DOTALL)
