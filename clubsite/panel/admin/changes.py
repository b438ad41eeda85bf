from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _

from clubsite.panel.admin.base import OwnLeaguesAdmin
from league.models import Change


@admin.register(Change)
class ChangeAdmin(OwnLeaguesAdmin):
    list_display = ("when", "actor_name", "what", "season", "league")
    fields = list_display
    list_select_related = ("league", "season")
    list_filter = (
        ("league", admin.RelatedOnlyFieldListFilter),
        ("season", admin.RelatedOnlyFieldListFilter),
    )

    @admin.display(description=_("when"), ordering="made_at")
    def when(self, change: Change) -> str:
        with timezone.override(change.league.time_zone):
            return formats.date_format(timezone.localtime(change.made_at), "DATETIME_FORMAT")

    @admin.display(description=_("what"))
    def what(self, change: Change) -> str:
        return str(change)

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
