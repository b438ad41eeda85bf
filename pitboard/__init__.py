"""Settings, URLs, the Celery app, the command line, base templates and styles."""
