"""Fills in the panel's forms as a browser would, without one."""

import re
from html.parser import HTMLParser

from django.urls import reverse


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._open = {}, None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        name, kind = found.get("name"), found.get("type")
        if tag in ("select", "textarea"):
            self._open = (tag, name)
        elif tag == "option" and self._open and self._open[1]:
            if "selected" in found or self._open[1] not in self.values:
                self.values[self._open[1]] = found.get("value") or ""
        elif tag == "input" and name and kind not in ("file", "submit"):
            if kind not in ("checkbox", "radio"):
                self.values[name] = found.get("value") or ""
            elif "checked" in found:
                self.values[name] = found.get("value", "on")

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def send(page, **typed):
    """Send the form on a page, with these fields changed. None unticks a box."""
    parser = _Fields()
    parser.feed(page.text)
    values = {name: value for name, value in (parser.values | typed).items() if value is not None}
    address = f"{page.request['PATH_INFO']}?{page.request.get('QUERY_STRING', '')}"
    return page.client.post(address, values, follow=True)


def confirm(preview, **typed):
    return send(
        preview, confirm=re.search(r'name="confirm" value="(\w+)"', preview.text)[1], **typed
    )


def visit(client, name, *things):
    arguments = [getattr(thing, "public_id", thing) for thing in things]
    return client.get(reverse(f"admin:{name}", args=arguments))


def words(page):
    """The page's text, with no tags."""
    return " ".join(re.sub(r"<[^>]+>", " ", page.text).split())
