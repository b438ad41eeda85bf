import jsonschema
import pytest

from league.services import leagues
from tests.clubsite.api.promises import document
from tests.clubsite.api.script import Script, furnish


@pytest.fixture
def script(client, club):
    """A script with a token that may write to the club's league."""
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    return Script(client, club)


@pytest.fixture
def ids(script, club):
    return furnish(club)


@pytest.fixture(scope="session")
def api():
    return document()


def as_json_schema(node):
    """OpenAPI 3.0 writes "or null" in a way of its own."""
    if isinstance(node, list):
        return list(map(as_json_schema, node))
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items() if key != "nullable"}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain


@pytest.fixture(scope="session")
def check(api):
    components = as_json_schema(api["components"])

    def against(body, value):
        schema = as_json_schema(body["schema"]) | {"components": components}
        jsonschema.Draft4Validator(schema).validate(value)

    return against
