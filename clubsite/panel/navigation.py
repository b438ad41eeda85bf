from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import User
from league.queries.copies import copies_open_to


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    lists = [
        (_("Players"), "group", "player"),
        (_("Teams"), "flag", "team"),
        (_("Drivers"), "sports_motorsports", "driver"),
        (_("Circuits"), "route", "circuit"),
        (_("Change log"), "history", "change"),
        (_("League settings"), "settings", "league"),
    ]
    links = [
        (title, icon, reverse(f"admin:league_{model}_changelist")) for title, icon, model in lists
    ]
    if isinstance(request.user, User) and copies_open_to(request.user).exists():
        links.append((_("Saved copies"), "restore", reverse("admin:saved_copies")))
    links.append((_("Your account"), "account_circle", reverse("admin:account")))
    if getattr(request.user, "is_superuser", False):
        links += [
            (_("Commissioners"), "key", reverse("admin:league_user_changelist")),
            (_("Backups"), "save", reverse("admin:backups")),
            (_("Site status"), "monitor_heart", reverse("admin:status")),
        ]
    in_lists = any(request.path.startswith(link) for _title, _icon, link in links)
    home = {
        "title": _("Seasons"),
        "icon": "sports_score",
        "link": reverse("admin:index"),
        "active": not in_lists,
    }
    others = ({"title": title, "icon": icon, "link": link} for title, icon, link in links)
    return [{"items": [home, *others]}]
