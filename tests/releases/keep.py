"""Keeps this release's database, backup and exported league, for every later one to open.

Run `python -m tests.releases.keep` before a release. Never remake the files of one that is out.
"""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from pitboard.release import VERSION

# ruff: noqa: PLC0415 - models cannot be imported until Django knows its database

PASSWORD = "an invented password"


def furnish():
    """The demo, with an owner and one of each secret. None of them opens anything real."""
    from clubsite.tokens import issue_token
    from clubsite.webhooks.services import add_webhook
    from league.models import League, User
    from league.services import leagues, links
    from league.tasks import handle_changes
    from pitboard import demo

    demo.load_once()
    league, owner = League.objects.get(), User.objects.create_superuser("kim", password=PASSWORD)
    actor = owner.actor
    leagues.add_commissioner(league=league, user=owner, actor=actor)
    leagues.update_league(league=league, connects=True, actor=actor)
    link = links.issue_private_link(holder=league.players.first(), actor=actor)
    token = issue_token(league=league, name="Scoreboard", access="read", actor=actor)
    handle_changes()
    add_webhook(league=league, name="Club site", url="https://club.invalid/hook", actor=actor)
    handle_changes()
    return league, {"link": link.get_absolute_url(), "token": token}


def keep(folder, scratch):
    from tests.releases.story import story

    call_command("migrate", verbosity=0)
    league, secrets = furnish()
    folder.mkdir(exist_ok=True)
    call_command("backup", folder / "site.pitboard")
    call_command("export_league", league.slug, folder / "league.pitboard")
    expected = secrets | {"story": story(league)}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "whole")])
    (folder / "database.sqlite3.gz").write_bytes(gzip.compress((scratch / "whole").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="pitboard.settings",
            PITBOARD_DATA=scratch,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        keep(Path(__file__).parent / VERSION, Path(scratch))
