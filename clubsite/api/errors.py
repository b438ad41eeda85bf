"""Every error of the API, in one shape."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponsePermanentRedirect,
    JsonResponse,
)
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers, status, views
from rest_framework.response import Response

from clubsite.ui.sentences import say, sentence
from league.words import Refusal, Unanswered


class QuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Send the request again with this key in `answers`.")
    text = serializers.CharField()
    choices = serializers.DictField(
        child=serializers.CharField(), help_text="What each possible answer means."
    )


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="For a person, in the language of the request.")
    code = serializers.CharField(help_text="For a program. It never changes.")
    fields = serializers.DictField(  # type: ignore[assignment]
        child=serializers.CharField(),
        help_text="What is wrong with each field at fault, by a path such as `results[2].driver`.",
    )
    questions = QuestionSerializer(many=True, required=False, help_text="With `unanswered`.")


class Refused(exceptions.APIException):
    """The error for a well-formed request that a service would not carry out."""

    status_code: int = status.HTTP_409_CONFLICT

    def __init__(self, refusal: Refusal, fields: Collection[str] = ()) -> None:
        super().__init__(sentence(refusal.message), refusal.code)
        self.refusal, self.fields = refusal, fields
        if refusal.code == "not_yours":
            self.status_code = status.HTTP_403_FORBIDDEN


def error_body(detail: str, code: str, fields: Mapping[str, str] | None = None) -> dict[str, Any]:
    return {"detail": detail, "code": code, "fields": fields or {}}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        # One wording, so that a private league looks the same as none.
        error = exceptions.NotFound()
    elif isinstance(error, Refusal):
        error = Refused(error)
    response = views.exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = _body(error)
    return response


def _body(error: exceptions.APIException) -> dict[str, Any]:
    if isinstance(error, exceptions.ValidationError):
        faults = dict(_faults(error.detail))
        detail = " ".join(f"{path}: {text}" if path else text for path, text in faults.items())
        return error_body(detail, "invalid", {path: text for path, text in faults.items() if path})
    detail = str(error.detail)
    if not isinstance(error, Refused):
        return error_body(detail, error.default_code)
    body = error_body(detail, error.refusal.code, dict.fromkeys(error.fields, detail))
    if isinstance(error.refusal, Unanswered):
        body["questions"] = [
            {
                "key": question.key,
                "text": sentence(question.message),
                "choices": {key: say(label) for key, label in question.choices.items()},
            }
            for question in error.refusal.questions
        ]
    return body


def _faults(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        yield path, str(detail)
    elif isinstance(detail, list) and all(isinstance(each, str) for each in detail):
        yield from [(path, " ".join(detail))] if detail else []
    else:
        for key, inner in enumerate(detail) if isinstance(detail, list) else detail.items():
            if isinstance(key, int):
                yield from _faults(inner, f"{path}[{key}]")
            elif key == "non_field_errors":
                yield from _faults(inner, path)
            else:
                yield from _faults(inner, f"{path}.{key}" if path else key)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    if not request.path.endswith("/"):
        # A 308, since after the usual 301 a client would turn its write into a GET.
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=True)
    error = exceptions.NotFound()
    return JsonResponse(_body(error), status=error.status_code)
