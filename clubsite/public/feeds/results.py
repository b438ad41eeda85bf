"""Atom (RFC 4287): a league's latest results, with one entry for each heat."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _

from clubsite.public.feeds.editions import NEVER
from clubsite.public.feeds.identity import lasting_id
from league.models import League, ResultVersion, Ruling
from league.queries.news import cancellations, imported_history
from league.queries.results import Classified, classify, public_versions
from league.queries.rows import counting_rows
from league.scoring.rows import Kind

ENTRIES = 30
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass
class Entry:
    # The heat's latest, published or withdrawn.
    version: ResultVersion
    published_at: dt.datetime
    updated_at: dt.datetime
    rows: list[Classified] = field(default_factory=list)


class _Feed(Atom1Feed):
    def latest_post_date(self) -> dt.datetime:
        # Django's is the present for an empty feed, which would defeat its ETag.
        return super().latest_post_date() if self.items else NEVER


def write_results(league: League, site: str, own_address: str) -> bytes:
    feed = _Feed(
        title=_text(_("%(league)s: results") % {"league": league.name}),
        link=site + league.get_absolute_url(),
        description=None,
        language=league.language,
        author_name=_text(league.name),
        feed_url=own_address,
        feed_guid="urn:uuid:" + lasting_id("results", league.public_id),
    )
    for entry in latest_entries(league):
        heat = entry.version.heat
        context = {"version": entry.version, "round": heat.round, "rows": entry.rows}
        feed.add_item(
            title=_text(_title(entry.version)),
            link=site + heat.round.get_absolute_url(),
            description=_text(render_to_string("public/feeds/result.html", context)),
            unique_id="urn:uuid:" + lasting_id("result", heat.public_id),
            pubdate=entry.published_at,
            updateddate=entry.updated_at,
        )
    return feed.writeString("utf-8").encode()


def latest_entries(league: League) -> list[Entry]:
    """Return the feed's entries, in three queries and two more for each of their seasons."""
    decided = _decisions(league)
    found = [
        Entry(each, each.first_at, max([each.last_at, *decided[each.heat.round.public_id]]))
        for each in _candidates(league, nlargest(ENTRIES, decided, key=lambda r: max(decided[r])))
    ]
    entries = {}
    for newest in nlargest(ENTRIES, found, key=lambda each: (each.updated_at, each.version.pk)):
        heat = newest.version.heat
        entries[heat.round.season, heat.round.number, heat.kind, heat.table] = newest
    versions = [entry.version for entry in entries.values()]
    for season in {key[0] for key in entries}:
        own = counting_rows().filter(version__in=versions, version__heat__round__season=season)
        for each in classify(season, own):
            # A round that was renumbered a moment ago has its rows on the next visit.
            if entry := entries.get((season, each.row.round, each.row.kind, each.row.table)):
                entry.rows.append(each)
    return list(entries.values())


def _candidates(league: League, decided_rounds: Collection[str]) -> list[Any]:
    """Return the latest version of the heats saved last or in these rounds, less any history."""
    siblings = public_versions().filter(heat=OuterRef("heat"))
    versions = (
        public_versions()
        .filter(heat__round__season__league=league)
        .exclude(Exists(siblings.filter(number__gt=OuterRef("number"))))
        .exclude(Exists(imported_history().filter(heat=OuterRef("heat"))))
        .annotate(last_at=Coalesce("withdrawn_at", "saved_at"))
    )
    first_at = Subquery(siblings.values("heat").annotate(at=Min("saved_at")).values("at"))
    saved_last = versions.order_by("-last_at", "-pk").values("pk")[:ENTRIES]
    return list(
        versions.filter(Q(pk__in=saved_last) | Q(heat__round__public_id__in=decided_rounds))
        .annotate(first_at=first_at)
        .select_related("heat__round__circuit", "heat__round__season__league")
    )


def _decisions(league: League) -> defaultdict[str, list[dt.datetime]]:
    """Return when each round was ruled on, cancelled or reinstated, by its public id."""
    moments = defaultdict(list)
    rulings = Ruling.objects.filter(round__season__league=league)
    rows = rulings.values_list("round__public_id", "issued_at", "withdrawn_at")
    for round_, issued, withdrawn in rows:
        moments[str(round_)].append(withdrawn or issued)
    for change in cancellations(league):
        moments[change.arguments["id"]].append(change.made_at)
    return moments


def _title(version: ResultVersion) -> str:
    heat, round_ = version.heat, version.heat.round
    name = str(round_) if (heat.kind, heat.table) == (Kind.RACE, "") else f"{round_} · {heat}"
    title = _("%(season)s, %(race)s")
    if round_.is_cancelled:
        title = _("%(season)s, %(race)s (cancelled)")
    elif version.withdrawn_at:
        title = _("%(season)s, %(race)s (withdrawn)")
    elif version.provisional:
        title = _("%(season)s, %(race)s (provisional)")
    elif version.reason and version.number != 1:
        title = _("%(season)s, %(race)s (corrected)")
    return title % {"season": round_.season.name, "race": name}


def _text(text: str) -> str:
    return _NOT_XML.sub("", text)
