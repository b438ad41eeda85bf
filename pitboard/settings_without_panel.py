"""For commands that need no database. Loading the panel would be a third of their start-up."""

from pitboard import settings
from pitboard.settings import *  # noqa: F403

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig" if app == "clubsite.apps.PanelConfig" else app
    for app in settings.INSTALLED_APPS
]
