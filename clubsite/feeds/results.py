"""Atom (RFC 4287): a league's latest results, with one entry for each heat."""

import datetime as dt
import heapq
import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _

from clubsite.feeds.editions import NEVER
from clubsite.feeds.identity import lasting_id
from league.models import League, ResultVersion, Ruling
from league.queries.news import cancellations, history_heats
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
        """Django's is the present for an empty feed, which would defeat its ETag."""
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
            description=_text(render_to_string("feeds/result.html", context)),
            unique_id="urn:uuid:" + lasting_id("result", heat.public_id),
            pubdate=entry.published_at,
            updateddate=entry.updated_at,
        )
    return feed.writeString("utf-8").encode()


def latest_entries(league: League) -> list[Entry]:
    """The results that changed last, without imported history. Queries grow only with seasons."""
    moments = _latest_moments(league)
    versions = ResultVersion.objects.select_related(
        "heat__round__circuit", "heat__round__season__league"
    ).in_bulk(moments)
    entries = {}
    for key, (published_at, updated_at) in moments.items():
        heat, round_ = versions[key].heat, versions[key].heat.round
        entry = Entry(versions[key], published_at, updated_at)
        entries[round_.season, round_.number, heat.kind, heat.table] = entry
    for season in {key[0] for key in entries}:
        own = counting_rows().filter(
            version__in=list(versions), version__heat__round__season=season
        )
        for each in classify(season, own):
            # A round that was renumbered a moment ago has its rows on the next visit.
            if entry := entries.get((season, each.row.round, each.row.kind, each.row.table)):
                entry.rows.append(each)
    return list(entries.values())


def _latest_moments(league: League) -> dict[int, tuple[dt.datetime, dt.datetime]]:
    """When each heat in the feed was published and last changed, by its latest version's key."""
    history, decided = history_heats(league), _decisions(league)
    versions = public_versions().filter(heat__round__season__league=league).order_by("number")
    first: dict[int, dt.datetime] = {}
    latest = {}
    for key, heat, round_, saved_at, withdrawn_at in versions.values_list(
        "pk", "heat", "heat__round__public_id", "saved_at", "withdrawn_at"
    ):
        if heat not in history:
            first.setdefault(heat, saved_at)
            latest[heat] = max([withdrawn_at or saved_at, *decided[round_]]), key, first[heat]
    newest = heapq.nlargest(ENTRIES, latest.values())
    return {key: (published_at, updated_at) for updated_at, key, published_at in newest}


def _decisions(league: League) -> defaultdict[str, list[dt.datetime]]:
    """When each round was ruled on, cancelled or reinstated, by its public id."""
    moments = defaultdict(list)
    rulings = Ruling.objects.filter(round__season__league=league)
    for round_, issued, withdrawn in rulings.values_list(
        "round__public_id", "issued_at", "withdrawn_at"
    ):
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
