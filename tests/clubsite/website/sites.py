"""A club's own website: a folder behind a plain file server."""

import threading
from contextlib import contextmanager
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from league.services import people

AWKWARD = {
    "Ana": "<img src=x onerror=alert(1)>",
    "Bo": "=1+1 [url]x[/url] [b]",
    "Cleo": "@everyone <@1> ``` *a*|_b_ www.x.org",
    "Dev": 'Zoé "l\'Éclair" &amp; http://x.org/ ' + "ñ" * 60,
    "Comet": "[/td][/table] </a>",
}


def rename_awkwardly(club):
    for old, name in AWKWARD.items():
        people.update(named=club.named(old), name=name, actor=club.actor)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def file_server(folder):
    """Gives its port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class Markup(HTMLParser):
    """A page's tags, and its text without zero-width spaces."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text.replace("\u200b", "")

    @property
    def names(self):
        return {tag for tag, _ in self.tags}

    @property
    def properties(self):
        return {a["property"]: a["content"] for _, a in self.tags if "property" in a}
