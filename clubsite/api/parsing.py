import json
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.exceptions import APIException, ParseError
from rest_framework.parsers import BaseParser

from league import limits


class TooLarge(APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


def check_length(length: int) -> None:
    if length > limits.API_BODY_BYTES:
        text = _("A request's body may be at most %(limit)s MB.")
        raise TooLarge(text % {"limit": limits.API_BODY_BYTES // 1_000_000})


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(limits.API_BODY_BYTES + 1)
        check_length(len(body))
        try:
            document = json.loads(body)
            # Half a surrogate pair, or NaN, could be neither stored nor quoted in a response.
            json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            cause = str(error).encode("ascii", "replace").decode()
            raise ParseError(_("The body is not JSON: %(cause)s") % {"cause": cause}) from None
        return document
