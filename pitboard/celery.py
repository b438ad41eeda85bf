"""The Celery app: `celery -A pitboard.celery worker`."""

import os
from importlib import import_module
from typing import Any

from celery import Celery, Task

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitboard.settings")


class Job(Task):  # type: ignore[type-arg]
    def on_failure(self, error: Exception, *arguments: Any) -> None:
        # Imported late: the app is made before models can be.
        import_module("league.jobs.failures").record_failure(self.name, error)


app = Celery("pitboard", task_cls=Job)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
