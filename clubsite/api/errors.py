from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from rest_framework import exceptions, views
from rest_framework.response import Response


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error is {"detail", "code"}, with "fields" where parameters are at fault."""
    if isinstance(error, Http404):
        # One wording, so that a private league looks the same as none.
        error = exceptions.NotFound()
    response = views.exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error.detail, dict):
        fields = {name: " ".join(map(str, each)) for name, each in error.detail.items()}
        detail = " ".join(f"{name}: {text}" for name, text in fields.items())
        response.data = {"detail": detail, "code": "invalid", "fields": fields}
    else:
        response.data = {"detail": str(error.detail), "code": error.default_code}
    return response


def not_found(request: HttpRequest) -> JsonResponse:
    error = exceptions.NotFound()
    return JsonResponse({"detail": str(error.detail), "code": error.default_code}, status=404)
