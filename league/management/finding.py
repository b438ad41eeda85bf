"""Finds what a command's arguments name."""

from django.core.management import CommandError

from league.models import League


def find_league(slug: str) -> League:
    if league := League.objects.filter(slug=slug.lower()).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise CommandError(f"There is no league “{slug}”. Leagues: {known}.")
