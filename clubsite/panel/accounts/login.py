"""What the pages for people who are not signed in have in common."""

import math
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from clubsite.ui.addresses import site_address, visitor_address
from league.services import throttle


def login_page(
    request: HttpRequest, template: str, title: StrOrPromise, status: int = 200, **context: Any
) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, template, context, status=status)


def address_for_mail(request: HttpRequest) -> str:
    """Return what an emailed link starts with, or "" without mail or a trusted address."""
    # Under a wildcard, a stranger could have someone's link lead to a host of their choosing.
    any_host = any(host.startswith(("*", ".")) for host in settings.ALLOWED_HOSTS)
    if not settings.EMAIL_HOST or (any_host and not settings.SITE_ADDRESS):
        return ""
    return site_address(request)


def too_many_tries(
    request: HttpRequest, refusal: throttle.Throttled, **context: Any
) -> HttpResponse:
    context["minutes"] = math.ceil(refusal.seconds / 60)
    response = login_page(request, "panel/accounts/wait.html", _("Too many tries"), 429, **context)
    response["Retry-After"] = refusal.seconds
    return response


def throttled(login: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    def view(request: HttpRequest, *arguments: Any) -> HttpResponse:
        if request.method != "POST":
            return login(request, *arguments)
        # No account has a longer name, and normalising a huge one would take long.
        username = request.POST.get("username", "").strip()[:150]
        who = {"username": username, "address": visitor_address(request)}
        try:
            throttle.count_password(**who)
        except throttle.Throttled as refusal:
            return too_many_tries(request, refusal)
        response = login(request, *arguments)
        if response.has_header("Location"):
            throttle.uncount_password(**who)
        return response

    return view
