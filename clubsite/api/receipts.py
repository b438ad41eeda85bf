"""Idempotency-Key: a write that is sent again gets its first response, and changes nothing."""

import hashlib
import json
import re
from datetime import timedelta

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import exceptions, status
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from clubsite.models import Token

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[ -~]{1,255}$"
RETENTION = timedelta(days=7)


class KeyReused(exceptions.APIException):
    status_code = status.HTTP_422_UNPROCESSABLE_ENTITY
    default_code = "key_reused"


class IdempotencyStore:
    """A token's stored responses. Use it under the league's lock, so a retry finds the first."""

    def __init__(self, token: Token, request: Request, body: object) -> None:
        self.own, self.key = token.receipts, request.headers.get(HEADER, "")
        if self.key and not re.fullmatch(KEY_PATTERN, self.key):
            text = _("A key is up to 255 letters, digits and signs.")
            raise exceptions.ValidationError({HEADER: [text]})
        asked = json.dumps([request.method, request.get_full_path(), body], sort_keys=True)
        self.digest = hashlib.sha256(asked.encode()).hexdigest()

    def stored_response(self) -> HttpResponse | None:
        if not self.key:
            return None
        self.own.filter(made_at__lt=timezone.now() - RETENTION).delete()
        receipt = self.own.filter(key=self.key).first()
        if receipt is None:
            return None
        if receipt.request_digest != self.digest:
            raise KeyReused(_("This Idempotency-Key was used for a different request."))
        headers = {"Idempotent-Replayed": "true"} | ({"ETag": receipt.etag} if receipt.etag else {})
        return HttpResponse(receipt.body, JSONRenderer.media_type, receipt.status, headers=headers)

    def store(self, response: HttpResponse) -> None:
        if self.key:
            self.own.create(
                key=self.key,
                request_digest=self.digest,
                status=response.status_code,
                body=response.text,
                etag=response.get("ETag", ""),
            )
