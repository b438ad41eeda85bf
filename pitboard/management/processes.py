"""What the full set-up's three commands share."""

import os
import sys
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError


def exec_module(*module_and_arguments: object) -> NoReturn:
    """Replace this process, so that a service manager's signals reach the server itself."""
    if not settings.REDIS_URL:
        raise CommandError(
            "REDIS_URL is not set, so no job would reach a worker. Set it, or use `pitboard serve`."
        )
    os.execv(sys.executable, [sys.executable, "-m", *map(str, module_and_arguments)])  # noqa: S606
