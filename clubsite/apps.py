from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.urls import register_converter
from django.urls.converters import StringConverter

from league import slugs


class LeagueSlug(StringConverter):
    """A league's slug in a URL. It is never one of our routes, so /admin still finds /admin/."""

    regex = rf"(?!(?:{'|'.join(sorted(slugs.RESERVED_FOR_SITE))})(?:/|$)){slugs.PATTERN}"


class ClubsiteConfig(AppConfig):
    name = "clubsite"
    default = True

    def ready(self) -> None:
        register_converter(LeagueSlug, "league")


class PanelConfig(admin_apps.AdminConfig):
    default = False
    default_site = "clubsite.panel.site.PanelSite"

    def ready(self) -> None:
        super().ready()
        import_module("clubsite.panel.admin")
