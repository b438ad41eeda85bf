"""The parts of an address that commissioners choose. None may hide one of our own routes."""

import re
from collections.abc import Collection
from itertools import count

from django.utils.text import slugify

from league.words import Refusal
from league.words import gettext_noop as _

MAX_LENGTH = 50
PATTERN = r"[a-z0-9][a-z0-9_-]*"
# Some are held for routes to come, since a club's address cannot be taken away later.
RESERVED_FOR_SITE = frozenset(
    {"admin", "api", "static", "media", "healthz", "readyz", "i18n", "link", "play", "embed"}
)
RESERVED_IN_LEAGUE = frozenset(
    {"drivers", "teams", "players", "circuits", "rulings", "records", "races", "feeds", "embed"}
)


def check_slug(slug: str, reserved: Collection[str]) -> None:
    if not re.fullmatch(PATTERN, slug) or len(slug) > MAX_LENGTH:
        template = _(
            "“%(slug)s” cannot be part of an address. Use up to %(limit)s small letters, "
            "digits and hyphens."
        )
        raise Refusal("bad_slug", template, slug=slug, limit=MAX_LENGTH)
    if slug in reserved:
        template = _("“%(slug)s” is an address that Pitboard uses itself. Choose another.")
        raise Refusal("reserved_slug", template, slug=slug)


def free_slug(name: str, *, taken: Collection[str], fallback: str) -> str:
    stem = slugify(name.replace("/", "-"))[: MAX_LENGTH - 5].strip("-_") or fallback
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)
