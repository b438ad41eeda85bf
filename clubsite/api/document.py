"""The OpenAPI document. It takes a second to make, and changes only with the release."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request


class DocumentView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: object, **kwargs: object) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(
            _render(as_yaml=renderer.format == "yaml"),
            f"{renderer.media_type}; charset=utf-8",
            headers={"Content-Language": "en"},
        )


@cache
def _render(*, as_yaml: bool) -> bytes:
    renderer: Any = OpenApiYamlRenderer if as_yaml else OpenApiJsonRenderer
    # Most of it is not translated, and clients are generated from it.
    with translation.override("en"):
        document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return bytes(renderer().render(document, renderer_context={}))
