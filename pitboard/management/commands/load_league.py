from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from clubsite.archives.loading import load_league, vetted
from clubsite.archives.reading import Archive
from league.actors import Actor, ActorKind
from league.management.base import PitboardCommand, prepare_database
from league.management.printing import audience
from league.models import User
from league.words import Refusal
from pitboard.management.archives import about

_WAYS_OUT = {"league_is_here": "Add --copy.", "slug_taken": "Add --slug."}


class Command(PitboardCommand):
    help = "Adds an exported league beside those that are here, all or nothing."
    after_refusal = "Nothing was loaded."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by `export_league`")
        parser.add_argument("--commissioner", metavar="USERNAME", help="who will run it")
        parser.add_argument("--slug", default="", help="default: the one that it had")
        parser.add_argument("--name", default="", help="default: the one that it had")
        parser.add_argument(
            "--copy", action="store_true", help="give it new ids, to stand beside the original"
        )

    def run(self, **options: Any) -> None:
        with about(path := options["file"]), path.open("rb") as file, vetted(Archive(file)) as own:
            prepare_database()
            actor = Actor(ActorKind.COMMAND, "load_league", _user(options["commissioner"]))
            chosen = {"slug": options["slug"], "name": options["name"], "as_copy": options["copy"]}
            try:
                league = load_league(archive=own, actor=actor, **chosen)
            except Refusal as refusal:
                self.after_refusal = (
                    f"{_WAYS_OUT.get(refusal.code, '')} Nothing was loaded.".strip()
                )
                raise
        self.stdout.write(f"Loaded {league.name} at {league.get_absolute_url()}")
        self.stdout.write(f"It is {audience(league)}.")


def _user(username: str | None) -> int | None:
    if not username:
        return None
    if user := User.objects.filter(username__iexact=username, is_active=True).first():
        return user.pk
    raise CommandError(f"There is no commissioner “{username}”. Add one with `sign_in_link`.")
