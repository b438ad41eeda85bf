from fractions import Fraction

import jsonschema
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league import tasks
from league.models import Circuit
from league.services import people, rounds
from tests.night import Evening

LEAGUE = "/api/v1/leagues/harbour-club/"


def test_standings_have_the_promised_shape(client, club):
    club.publish(1, "Ana Cleo")
    club.publish(2, "Cleo")
    club.rule("adjust", "Ana", points=Fraction(1, 3))

    def table(query, name):
        lines = client.get(f"{club.api}standings/{query}").json()[name]
        return [(line["position"], line["name"], line["points"]) for line in lines]

    assert table("", "drivers") == [(1, "Cleo", 16), (2, "Ana", 10.3333)]
    assert table("?after=1", "teams") == [(1, "Comet", 10), (2, "Heron", 6)]


def test_pitfall_14_following_the_links_yields_each_result_once(client, club):
    for number in range(1, 6):
        club.publish(number, "Ana Bo Cleo Dev")
    club.rule("places_lost", "Ana", 1, places=3)
    found, address = [], f"{club.api}results/?page_size=3"
    while address:
        page = client.get(address).json()
        assert page["count"] == 20
        found += [(row["round"], row["position"]) for row in page["results"]]
        address = page["next"]
    assert sorted(found) == [(number, place) for number in range(1, 6) for place in range(1, 5)]
    (heat,) = client.get(f"{club.api}rounds/{club.round(1).public_id}/").json()["heats"]
    assert [row["driver"]["name"] for row in heat["results"]] == ["Bo", "Cleo", "Dev", "Ana"]


def test_lists_can_be_filtered(client, club):
    club.publish(1, "Ana Cleo")
    club.publish(2, "Cleo Dev")
    club.rule("warning", "Dev", 2)
    people.update(named=club.named("Ana"), name="Ana Voss", actor=club.actor)
    counts = {
        f"{club.api}results/?round=2": 2,
        f"{club.api}results/?team={club.named('Heron').public_id}": 3,
        f"{club.api}results/?kind=sprint": 0,
        f"{club.api}rounds/?has_result=false": 3,
        f"{club.api}rulings/?withdrawn=true": 0,
        f"{club.api}rulings/?effect=warning&round=2": 1,
        f"{LEAGUE}drivers/?name=ANA": 1,
        f"{LEAGUE}seasons/?closed=false": 1,
    }
    assert {address: client.get(address).json()["count"] for address in counts} == counts


def test_an_etag_saves_the_reply_until_something_changes(client, club):
    address = f"{club.api}standings/"
    club.publish(1, "Ana")
    seen = {"if-none-match": client.get(address)["ETag"]}
    assert client.get(address, headers=seen).status_code == 304
    club.publish(2, "Ana")
    assert client.get(address, headers=seen).status_code == 200


def test_another_site_may_read_but_never_with_a_visitors_cookies(client, club):
    reply = client.get(f"{club.api}standings/", headers={"origin": "https://club.example"})
    assert (reply["Access-Control-Allow-Origin"], reply["Access-Control-Expose-Headers"]) == (
        "*",
        "ETag",
    )
    assert "Access-Control-Allow-Credentials" not in reply
    assert client.post(f"{club.api}standings/").status_code == 405


@pytest.mark.parametrize(
    ("tail", "status", "saying"),
    [
        ("standings/?after=0", 400, "after: "),
        ("standings/?after=last", 400, "after: "),
        ("results/?page_size=501", 400, "1 to 500 items"),
        ("results/?round=99999999999999999999", 400, "round: "),
        ("results/?page=9", 404, "Invalid page"),
        ("nothing/", 404, "Not found"),
    ],
)
def test_a_bad_request_is_explained_in_json(client, club, tail, status, saying):
    reply = client.get(club.api + tail)
    assert (reply.status_code, saying in reply.json()["detail"]) == (status, True)


def as_json_schema(node):
    """OpenAPI 3.0 writes "or null" in a way of its own."""
    if isinstance(node, list):
        return list(map(as_json_schema, node))
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items() if key != "nullable"}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain


def addresses(client, club):
    """Every path in the schema, filled in."""
    heat = club.round(1).heats.get()
    ids = {
        "drivers": club.named("Ana"),
        "teams": club.named("Comet"),
        "players": club.league.players.first(),
        "circuits": club.league.circuits.first(),
        "rounds": club.round(1),
        "rulings": club.season.rulings.first(),
    }
    schema = client.get("/api/v1/schema/?format=json").json()
    for path, operations in schema["paths"].items():
        thing = ids.get(path.partition("/{id}")[0].rpartition("/")[2], heat)
        address = path.format(
            league=club.league.slug,
            season="2026",
            id=thing.public_id,
            heat=heat.public_id,
            number=1,
        )
        body = operations["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        yield address, as_json_schema(body | {"components": schema["components"]})


@pytest.fixture
def raced(club):
    circuit = people.add(model=Circuit, league=club.league, name="Harbour", actor=club.actor)
    rounds.update_round(round_=club.round(1), circuit=circuit, actor=club.actor)
    evening = Evening(club)
    evening.open_pits(3, 2)
    evening.lap("Dev", failure="crash")
    evening.qualify(Ana=17, Bo=18)
    club.publish(1, "Ana Bo Cleo:out Dev:dsq")
    club.publish(2, "Bo Ana")
    club.rule("adjust", "Cleo", points=Fraction(-1, 2))
    tasks.handle_changes()
    return club


def test_every_reply_matches_the_openapi_document(client, raced, command):
    command("spectacular", "--validate", "--fail-on-warn")
    checked = dict(addresses(client, raced))
    assert len(checked) > 20
    for address, schema in checked.items():
        reply = client.get(address)
        assert reply.status_code == 200, address
        jsonschema.validate(reply.json(), schema)


def test_no_reply_takes_more_queries_as_the_season_grows(client, raced):
    def queries():
        counts = {}
        for address in every:
            with CaptureQueriesContext(connection) as made:
                client.get(address)
            counts[address] = len(made)
        return counts

    every = list(dict(addresses(client, raced)))
    before = queries()
    raced.load(
        "round,driver,team,position\n"
        + "".join(f"{n},Car {p},Team {p},{p}\n" for n in range(3, 12) for p in range(1, 9))
    )
    raced.rule("disqualify", "Car 1", 3)
    tasks.handle_changes()
    assert queries() == before
    assert max(before.values()) <= 10
