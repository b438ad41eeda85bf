"""Where a spawned process starts. It can be imported before Django is set up."""

from typing import Any

import django
from django.apps import apps
from django.conf import settings
from django.utils.module_loading import import_string


def call_with_django(path: str, argument: object, inherited: dict[str, Any]) -> None:
    """Set Django up with the parent's `inherited` settings, and call the function at `path`."""
    if not apps.ready:
        for name, value in inherited.items():
            setattr(settings, name, value)
        django.setup()
    import_string(path)(argument)
