"""Symmetric signatures, as the Standard Webhooks specification gives them."""

import base64
import hmac
import secrets
from collections.abc import Iterable

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(
    message_id: str, sent_at: int, body: bytes, keys: Iterable[str]
) -> dict[str, str]:
    content = f"{message_id}.{sent_at}.".encode() + body
    digests = (
        hmac.digest(base64.b64decode(key.removeprefix(_PREFIX)), content, "sha256") for key in keys
    )
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(sent_at),
        "webhook-signature": " ".join(f"v1,{base64.b64encode(d).decode()}" for d in digests),
    }
