from importlib import import_module
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _
from unfold.sites import UnfoldAdminSite


class PanelSite(UnfoldAdminSite):  # type: ignore[misc]
    index_title = _("Your leagues")
    login_template = "panel/login.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Django's own "view on site" route would give any league's address to any commissioner.
        own = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        # Imported late: the admin site is made before models can be.
        return [*import_module("clubsite.panel.urls").urlpatterns, *own]

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response: HttpResponse = import_module("clubsite.panel.home").Home.as_view()(request)
        return response
