"""Which language a page is in: the reader's choice, or else the browser's."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware import locale
from django.utils.cache import patch_vary_headers
from django.views import i18n
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

# A token would give every visitor a cookie and every page its own ETag, to guard a preference.
set_language = csrf_exempt(require_POST(i18n.set_language))


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django names only Accept-Language, although the choice is kept in a cookie.
        patch_vary_headers(response, ["Cookie"])
        return super().process_response(request, response)
