from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def forget_on_request(view: View) -> View:
    """`?fresh` empties the cache first, which no visitor to a real site can do."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.META.get("QUERY_STRING") == "fresh":
            cache.clear()
        return view(request)

    return middleware
