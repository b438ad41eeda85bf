from importlib import import_module

from django.apps import AppConfig

from pitboard import folders
from pitboard.catalogues.compiling import compile_changed


class PitboardConfig(AppConfig):
    name = "pitboard"

    def ready(self) -> None:
        # Makes ours the app that jobs are queued through, in every thread.
        import_module("pitboard.celery")
        if folders.IN_CHECKOUT:
            # An installed copy was compiled when it was built. A checkout changes with each pull.
            compile_changed()
