"""What was worked out from the league, or sent from it, while it still had the names."""

import json
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from clubsite.erasure.plan import Erasure
from clubsite.erasure.renaming import rewritten
from clubsite.erasure.traces import rewrite, under
from clubsite.models import Delivery, Receipt
from clubsite.website.models import SiteCopy
from league.models import StoredOdds, StoredStandings, Upload
from league.services.standings import store_standings

# The parts of a Discord embed that are sentences. Other documents give a name a value of its own.
_SENTENCES = ("title", "description", "value")


def rewrite_seasons(erasure: Erasure) -> None:
    """A closed season is not worked out again: only the names in its tables change."""
    name = erasure.subject.whole
    in_reasons = under(name=name, leader=name, follower=name, other=name)
    for season in erasure.league.seasons.all():
        frozen = season.frozen_names
        season.frozen_names = {key: erasure.by_id.get(key, old) for key, old in frozen.items()}
        season.revision += 1
        season.save(update_fields=["frozen_names", "revision"])
        stored = StoredStandings.objects.filter(season=season).first()
        if not (season.is_closed and stored):
            store_standings(season=season)
            continue
        stored.snapshot = _by_id(stored.snapshot, erasure)
        for line in stored.snapshot["drivers"] + stored.snapshot["teams"]:
            line["reasons"] = in_reasons(line["reasons"])
        stored.revision = season.revision
        stored.save()


def rewrite_messages(erasure: Erasure) -> None:
    """None is deleted: a delivery may still be owed, and a receipt stops a write being doubled."""

    def text(key: str, value: str) -> str:
        if key in _SENTENCES:
            return erasure.subject(value)
        if key in ("author", "withdrawn_by", "marshal", "ruled_by"):
            return erasure.signature(value)
        return value if key in ("id", "slug") else erasure.subject.whole(value)

    def body(old: str) -> str:
        before = json.loads(old or "null")
        after = rewritten(_by_id(before, erasure), text)
        return old if after == before else json.dumps(after, ensure_ascii=False)

    deliveries = Delivery.objects.filter(webhook__league=erasure.league)
    rewrite(deliveries, "title", erasure.subject)
    rewrite(deliveries, "body", body)
    rewrite(Receipt.objects.filter(token__league=erasure.league), "body", body)


def discard(erasure: Erasure) -> None:
    """What can be made, or uploaded, again."""
    league = erasure.league
    StoredOdds.objects.filter(season__league=league).delete()
    SiteCopy.objects.filter(league=league).delete()
    Upload.objects.filter(league=league).delete()
    if erasure.email:
        league.invitations.filter(email__iexact=erasure.email).delete()
    rewrite(league.invitations.all(), "name", erasure.signature)
    for named in erasure.new_names:
        kind = ContentType.objects.get_for_model(named)
        LogEntry.objects.filter(content_type=kind, object_id=str(named.pk)).delete()


def _by_id(document: Any, erasure: Erasure) -> Any:
    """A copy in which each `{"id": …, "name": …}` of theirs has its new name."""
    if isinstance(document, list):
        return [_by_id(each, erasure) for each in document]
    if not isinstance(document, dict):
        return document
    copy = {key: _by_id(value, erasure) for key, value in document.items()}
    if "name" in copy and copy.get("id") in erasure.by_id:
        copy["name"] = erasure.by_id[copy["id"]]
    return copy
