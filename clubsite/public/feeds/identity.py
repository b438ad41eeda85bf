import uuid

# Changing this would give every subscriber a second copy of everything.
_NAMESPACE = uuid.UUID("5d0c8f0e-6b53-4f43-9a7e-3c1f6f2b8d41")


def lasting_id(kind: str, *public_ids: str) -> str:
    """Return a UUID that outlasts any new name, number or address, so no item is doubled."""
    return str(uuid.uuid5(_NAMESPACE, ":".join((kind, *public_ids))))
