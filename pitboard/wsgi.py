import gc
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitboard.settings")

application = get_wsgi_application()

# Import every view now, and spare the collector from walking all of that in mid-request.
get_resolver().reverse_dict  # noqa: B018
gc.freeze()

# Its models can only be imported once Django is set up.
import_module("races.web.heartbeat").start_heartbeat()
