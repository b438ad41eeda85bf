from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults

from clubsite.api.errors import error_body
from league import limits

View = Callable[[HttpRequest], HttpResponse]

# The widget's frame is the one page that other sites may hold.
_FRAME = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
_EVERYWHERE = f"{_FRAME}; frame-ancestors 'none'"
# What the panel's theme needs, and gets nowhere else.
_PANEL = (
    f"{_EVERYWHERE}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:"
)


def address_behind_proxies(view: View) -> View:
    """Believe as much of X-Forwarded-For as our own proxies wrote. The rest is the visitor's."""
    if not settings.PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        if len(hops) >= settings.PROXIES:
            request.META["REMOTE_ADDR"] = hops[-settings.PROXIES]
        return view(request)

    return middleware


def content_security_policy(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", _policy(request))
        return response

    return middleware


def _policy(request: HttpRequest) -> str:
    """Choose the policy by route, since a 304 loses a view's headers and replaces the policy."""
    if request.resolver_match and request.resolver_match.view_name == "website:frame":
        return _FRAME
    return _PANEL if request.path_info.startswith("/admin/") else _EVERYWHERE


def refuse_unreadable_requests(view: View) -> View:
    """Refuse a huge body before it is parsed, and a NUL before PostgreSQL chokes on it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        is_huge = str(length).isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        # The API's own parser stops far sooner.
        if is_huge and not _is_api(request):
            text = _("An upload may be at most %(limit)s MB. Go back and choose a smaller file.")
            text %= {"limit": limits.FILE_BYTES // 1_000_000}
            return _refusal(request, 413, "too_large", text)
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return _refusal(request, 400, "invalid", _("The address holds a NUL character."))
        return view(request)

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    if not _is_api(request):
        return defaults.server_error(request)
    text = _("Something went wrong on the server. It is in the log.")
    return _refusal(request, 500, "server_error", text)


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _refusal(request: HttpRequest, status: int, code: str, text: str) -> HttpResponse:
    if _is_api(request):
        return JsonResponse(error_body(text, code), status=status)
    return HttpResponse(text, "text/plain; charset=utf-8", status=status)
