"""Builds the test club through the services once a process, and after that copies its rows."""

import datetime as dt
import json
import re
from copy import copy

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from league.models import League, User
from league.models.base import new_public_id
from tests.club import Club

_first = {}


def new_club():
    if User.objects.exists() or League.objects.exists():
        return Club()
    if not _first:
        club = Club()
        _first["club"] = copy(club)
        tables = apps.get_app_config("league").get_models()
        _first["rows"] = {m: rows for m in tables if (rows := list(m.objects.values()))}
        return club
    _insert(_first["rows"])
    club = copy(_first["club"])
    club.league = League.objects.get()
    return club


def _insert(tables):
    """Insert the rows as if they were made now. Caches outlive a test, so their ids are new."""
    rows = [row for own in tables.values() for row in own]
    ids = {
        row[key]: new_public_id() for row in rows for key in ("public_id", "stamp") if key in row
    }
    old_id, now = re.compile("|".join(ids)), timezone.now()

    def renewed(value):
        if isinstance(value, dict):
            return json.loads(old_id.sub(lambda found: ids[found[0]], json.dumps(value)))
        if isinstance(value, str):
            return ids.get(value, value)
        return now if isinstance(value, dt.datetime) else value

    for model, own in tables.items():
        model.objects.bulk_create(model(**{k: renewed(v) for k, v in row.items()}) for row in own)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables)):
            cursor.execute(statement)
