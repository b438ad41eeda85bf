from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class ClubsiteConfig(AppConfig):
    name = "clubsite"
    default = True


class PanelConfig(admin_apps.AdminConfig):
    default = False
    default_site = "clubsite.panel.site.PanelSite"
