from fractions import Fraction

import pytest

from league.services import people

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


@pytest.mark.slow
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
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert "ETag" in reply["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in reply
    assert client.post(f"{club.api}standings/").status_code == 405


@pytest.mark.parametrize(
    ("tail", "status", "saying"),
    [
        ("standings/?after=0", 400, "after: "),
        ("standings/?after=last", 400, "after: "),
        ("results/?page_size=501", 400, "1 to 500 items"),
        ("results/?round=99999999999999999999", 400, "round: "),
        ("rulings/?withdrawn=no", 400, "true or false"),
        ("results/?page=9", 404, "Invalid page"),
        ("nothing/", 404, "Not found"),
    ],
)
def test_a_bad_request_is_explained_in_json(client, club, tail, status, saying):
    reply = client.get(club.api + tail)
    assert (reply.status_code, saying in reply.json()["detail"]) == (status, True)
