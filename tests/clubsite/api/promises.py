"""What version 1 of the API has promised, and whether a new OpenAPI document keeps it.

`make generated` runs this module to renew the kept copy.
"""

import json
import os
import sys
from pathlib import Path

import django

COPY = Path(__file__).with_name("v1.openapi.json")
_PROSE = ("description", "example", "examples", "title", "tags")
_STRUCTURE = ("properties", "items", "required", "enum", "allOf", "oneOf", "additionalProperties")


def document():
    from drf_spectacular.generators import SchemaGenerator  # noqa: PLC0415

    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def without_prose(node, are_names=False):
    if isinstance(node, list):
        return [without_prose(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: without_prose(value, key == "properties" and not are_names)
        for key, value in node.items()
        if are_names or key not in _PROSE
    }


def _resolved(node, whole):
    while "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        node = whole["components"][kind][name]
    return node


def _values(place, node, whole, required=False):
    """Each value at or under a place, with what is said of it."""
    node = _resolved(node, whole)
    said = {key: value for key, value in node.items() if key not in _STRUCTURE}
    yield place, said | {"required": required}
    for word in node.get("enum", ()):
        yield (*place, f"={word}"), {}
    for name, inner in node.get("properties", {}).items():
        yield from _values((*place, name), inner, whole, name in node.get("required", ()))
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            yield from _values((*place, "*"), node[key], whole)
    for number, inner in enumerate(node.get("allOf") or node.get("oneOf") or ()):
        yield from _values((*place, f"|{number}"), inner, whole)


def _facts(whole):
    for path, operations in whole["paths"].items():
        for method, operation in operations.items():
            at = (f"{method.upper()} {path}",)
            yield at, {key: operation.get(key) for key in ("operationId", "security")}
            yield (*at, "takes"), {}
            for each in operation.get("parameters", ()):
                place = (*at, "takes", f"{each['in']} {each['name']}")
                yield from _values(place, each["schema"], whole, each.get("required", False))
            if body := operation.get("requestBody"):
                schema = body["content"]["application/json"]["schema"]
                yield from _values(
                    (*at, "takes", "body"), schema, whole, body.get("required", False)
                )
            for status, response in operation["responses"].items():
                content = _resolved(response, whole).get("content", {}).get("application/json", {})
                yield from _values((*at, status), content.get("schema", {}), whole)


def broken_promises(old, new):
    """Whatever is lost or changed, and whatever a request must now give that it need not before."""
    before, now = (dict(_facts(without_prose(whole))) for whole in (old, new))
    broken = [(place, "is gone") for place in before if place not in now]
    broken += [(p, f"is now {now[p]}") for p, said in before.items() if now.get(p, said) != said]
    broken += [
        (place, "is newly required")
        for place, said in now.items()
        if place[1:2] == ("takes",) and place not in before and place[:-1] in before
        if said.get("required")
    ]
    return [f"{' '.join(place)} {what}" for place, what in broken]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    current = without_prose(document())
    if broken := broken_promises(json.loads(COPY.read_text()), current):
        sys.exit("\n".join(broken))
    COPY.write_text(json.dumps(current, indent=1) + "\n")
