from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.viewsets import ViewSetMixin

from clubsite.api import errors, leagues, nights, results, seasons, standings


def _list(route: str, views: type[ViewSetMixin]) -> URLPattern:
    return path(route, views.as_view({"get": "list"}))


def _one(route: str, views: type[ViewSetMixin]) -> URLPattern:
    return path(route, views.as_view({"get": "retrieve"}))


_season = [
    _one("", seasons.Seasons),
    path("standings/", standings.Standings.as_view(), name="standings"),
    _list("rounds/", results.Rounds),
    _one("rounds/<str:id>/", results.Rounds),
    path("rounds/<str:id>/pits/", nights.PitChoice.as_view()),
    path("rounds/<str:id>/running-order/", nights.RunningOrder.as_view()),
    path("rounds/<str:id>/qualifying/", nights.Qualifying.as_view()),
    path("rounds/<str:id>/grid/", nights.Grid.as_view()),
    _list("results/", results.Results),
    _one("heats/<str:heat>/versions/<int:number>/", results.Versions),
    _list("entries/", seasons.Entries),
    _list("teams/", seasons.TeamEntries),
    _list("rulings/", seasons.Rulings),
    _one("rulings/<str:id>/", seasons.Rulings),
]
_league: list[URLPattern | URLResolver] = [
    _one("", leagues.Leagues),
    _list("seasons/", seasons.Seasons),
    path("seasons/<str:season>/", include(_season)),
    _list("players/", leagues.Players),
    _one("players/<str:id>/", leagues.Players),
    _list("drivers/", leagues.Drivers),
    _one("drivers/<str:id>/", leagues.Drivers),
    _list("teams/", leagues.Teams),
    _one("teams/<str:id>/", leagues.Teams),
    _list("circuits/", leagues.Circuits),
    _one("circuits/<str:id>/", leagues.Circuits),
    path("circuits/<str:id>/records/", nights.Records.as_view()),
]

app_name = "api"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:docs")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    _list("leagues/", leagues.Leagues),
    path("leagues/<str:league>/", include(_league)),
    # Only with the closing slash, so that an address without one is still redirected.
    re_path(r"^.+/\Z", errors.not_found),
]
