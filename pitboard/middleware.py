from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.translation import gettext as _

from league import limits

View = Callable[[HttpRequest], HttpResponse]

_EVERYWHERE = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
# What the panel's theme needs, and gets nowhere else.
_PANEL = (
    f"{_EVERYWHERE}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:"
)


def content_security_policy(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        in_panel = request.path_info.startswith("/admin/")
        response.headers.setdefault("Content-Security-Policy", _PANEL if in_panel else _EVERYWHERE)
        return response

    return middleware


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
