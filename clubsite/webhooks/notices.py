"""A piece of news, before it is put into any webhook's format."""

import datetime as dt
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from league.models import Round, Season


@dataclass(frozen=True)
class Notice:
    event: str
    happened_at: dt.datetime
    # For programs.
    facts: Mapping[str, Any]
    # The public page that shows it.
    path: str
    # For people: plain text, in the league's language.
    title: str
    lines: Sequence[str] = ()
    tables: Mapping[str, Sequence[str]] = field(default_factory=dict)
    season: Season | None = None
    subject: str = ""
    # If given, it is news only to a webhook that has another digest for its subject.
    digest: str | None = None
    # Programs are told of imported history, to keep their copy true. People are not.
    is_history: bool = False


def digest_of(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def round_facts(round_: Round) -> dict[str, Any]:
    return {
        "id": round_.public_id,
        "number": round_.number,
        "name": round_.title,
        "date": round_.date,
    }


def season_facts(season: Season) -> dict[str, str]:
    return {"id": season.public_id, "slug": season.slug, "name": season.name}


def table_line(position: int | None, name: str, *details: str) -> str:
    place = _("P%(place)s") % {"place": position} if position else "\u2013"
    return " · ".join(filter(None, (f"{place} {name}", *details)))
