from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.translation import gettext as _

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


def content_security_policy(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", _policy(request))
        return response

    return middleware


def _policy(request: HttpRequest) -> str:
    """By the route, since a 304 loses a view's headers and its policy replaces the stored one."""
    if request.resolver_match and request.resolver_match.view_name == "website:frame":
        return _FRAME
    return _PANEL if request.path_info.startswith("/admin/") else _EVERYWHERE


def refuse_unreadable_requests(view: View) -> View:
    """Stops a huge body before it is parsed, and a NUL before PostgreSQL chokes on it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if str(length).isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            text = _("An upload may be at most %(limit)s MB. Go back and choose a smaller file.")
            text %= {"limit": limits.FILE_BYTES // 1_000_000}
            return HttpResponse(text, "text/plain; charset=utf-8", status=413)
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest(_("The address holds a NUL character."), "text/plain")
        return view(request)

    return middleware
