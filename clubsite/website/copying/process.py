"""Where a spawned process starts. It can be imported before Django is set up."""

from typing import Any

import django
from django.apps import apps
from django.conf import settings
from django.utils.module_loading import import_string


def call_with_django(path: str, argument: object, inherited: dict[str, Any]) -> None:
    """`inherited` holds the settings that the parent may have changed since it started."""
    if not apps.ready:
        for name, value in inherited.items():
            setattr(settings, name, value)
        django.setup()
    import_string(path)(argument)
