from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _
from unfold.sites import UnfoldAdminSite

from clubsite.ui.redirects import leave_redirect_to_script

View = Callable[..., HttpResponse]


class PanelSite(UnfoldAdminSite):  # type: ignore[misc]
    index_title = _("Your leagues")
    login_template = "panel/login.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Django's own "view on site" route would give any league's address to any commissioner.
        own = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        # Imported late: the admin site is made before models can be.
        ours = (import_module(f"clubsite.panel.{name}") for name in ("accounts.urls", "urls"))
        return [*(url for module in ours for url in module.urlpatterns), *own]

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        @wraps(view)
        def signed_in(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            response = view(request, *args, **kwargs)
            leave_redirect_to_script(request, response)
            return response

        guarded: View = super().admin_view(signed_in, cacheable)
        return guarded

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view: View = import_module("clubsite.panel.accounts.login").throttled(super().login)
        return view(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django's own page would let whoever found a session open guess its password for ever.
        view: View = import_module("clubsite.panel.accounts.own").OwnAccountView.as_view()
        return view(request)

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view: View = import_module("clubsite.panel.home").HomeView.as_view()
        return view(request)
