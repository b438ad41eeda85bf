from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Says that the process answers, and nothing of the database or the broker."""
    return HttpResponse("ok\n", content_type="text/plain")
