from importlib import import_module

from django.apps import AppConfig


class PitboardConfig(AppConfig):
    name = "pitboard"

    def ready(self) -> None:
        # Makes ours the app that jobs are queued through, in every thread.
        import_module("pitboard.celery")
