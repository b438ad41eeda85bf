from typing import Any

from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView, TemplateView
from rest_framework.viewsets import ViewSetMixin

from clubsite.api import document, errors
from clubsite.api.races import opening, playing, stewarding, watching
from clubsite.api.resources import (
    careers,
    circuits,
    desk,
    entries,
    formats,
    leagues,
    orders,
    people,
    pits,
    qualifying,
    result_sheets,
    results,
    standings,
    titles,
)
from clubsite.api.resources.rounds import Rounds
from clubsite.api.resources.rulings import Rulings
from clubsite.api.resources.seasons import Seasons

Routes = list[URLPattern | URLResolver]


def _at(route: str, views: type[ViewSetMixin], **actions: Any) -> URLPattern:
    return path(route, views.as_view(actions))


def _one(route: str, views: type[ViewSetMixin], **actions: str) -> URLPattern:
    return _at(route, views, get="retrieve", **actions)


def _collection(route: str, views: type[ViewSetMixin]) -> Routes:
    return [
        _at(route, views, get="list", post="create"),
        _one(f"{route}<str:id>/", views, patch="change", delete="remove"),
    ]


_round: Routes = [
    _at("postpone/", Rounds, post="postpone"),
    _at("cancel/", Rounds, post="cancel"),
    _at("complete/", Rounds, post="complete"),
    _at("reinstate/", Rounds, post="reinstate"),
    _at("shorten/", Rounds, post="shorten"),
    _one("desk/", desk.Desk),
    _at("desk/attendance/", desk.Desk, post="attend"),
    _at("desk/reserves/", desk.Desk, post="field_reserve"),
    _at("desk/weather/", desk.Desk, post="weather"),
    _at("desk/cars/", desk.Desk, post="cars"),
    _at("desk/steps/<str:step>/", desk.Desk, put="step"),
    _one("pits/", pits.PitChoice, put="plan", delete="clear"),
    _at("pits/picks/", pits.PitChoice, post="pick"),
    _at("pits/picks/<int:turn>/", pits.PitChoice, put="reassign", delete="undo"),
    _at("pits/end-windows/", pits.PitChoice, post="end_windows"),
    _one("running-order/", orders.RunningOrder),
    _at("running-order/moves/<str:driver>/", orders.RunningOrder, put="move", delete="undo_move"),
    _one("qualifying/", qualifying.Qualifying, patch="change"),
    _at("qualifying/weather/", qualifying.Qualifying, post="weather"),
    _at("qualifying/import/", qualifying.Qualifying, post="load"),
    _at("qualifying/laps/", qualifying.Qualifying, post="record"),
    _one("qualifying/laps/<str:lap>/", qualifying.Laps, patch="change", delete="remove"),
    _at("qualifying/laps/<str:lap>/dice/", qualifying.Laps, post="settle"),
    _at("qualifying/laps/<str:lap>/ruling/", qualifying.Laps, post="rule"),
    _one("grid/", orders.Grid, patch="change"),
    _at("grid/set/", orders.Grid, post="set"),
    _at("grid/redo/", orders.Grid, post="redo"),
    _at("grid/moves/<str:driver>/", orders.Grid, put="move", delete="undo_move"),
    _one("result/", result_sheets.Sheet),
    _at("result/draft/", result_sheets.Sheet, put="save_draft", delete="discard_draft"),
    _at("result/publish/", result_sheets.Sheet, post="publish"),
    _at("result/withdraw/", result_sheets.Sheet, post="withdraw"),
    _at("web-race/", opening.Opening, post="open_round"),
]
_season: Routes = [
    _one("", Seasons, patch="change", delete="remove"),
    _at("close/", Seasons, post="close"),
    _at("reopen/", Seasons, post="reopen"),
    _at("next/", Seasons, post="follow"),
    _at("import/", Seasons, post="load"),
    _at("totals/<str:use>/", Seasons, delete="remove_totals"),
    _one("race-rules/", formats.RaceRules, patch="change"),
    path("standings/", standings.Standings.as_view(), name="standings"),
    path("title-race/", titles.TitleRace.as_view(), name="title_race"),
    path("what-if/", titles.WhatIfTables.as_view(), name="what_if"),
    *_collection("rounds/", Rounds),
    path("rounds/<str:id>/", include(_round)),
    _at("results/", results.Results, get="list"),
    _one("heats/<str:heat>/versions/<int:number>/", results.Versions),
    *_collection("entries/", entries.Entries),
    _at("sign-ups/", entries.SignUps, post="sign_up"),
    _at("teams/", entries.TeamEntries, get="list"),
    _one("teams/<str:id>/", entries.TeamEntries, patch="change"),
    _at("rulings/", Rulings, get="list", post="create"),
    _one("rulings/<str:id>/", Rulings),
    _at("rulings/<str:id>/withdraw/", Rulings, post="withdraw"),
]
_league: Routes = [
    _one("", leagues.Leagues),
    _at("seasons/", Seasons, get="list", post="create"),
    path("seasons/<str:season>/", include(_season)),
    *_collection("players/", people.Players),
    *_collection("drivers/", people.Drivers),
    _at("drivers/<str:id>/merge/", people.Drivers, post="absorb"),
    *_collection("teams/", people.Teams),
    _at("teams/<str:id>/merge/", people.Teams, post="absorb"),
    *_collection("circuits/", circuits.Circuits),
    _one("circuits/<str:id>/records/", circuits.Records),
    _at("races/", watching.LeagueRaces, get="list"),
    _at("friendlies/", opening.Opening, post="open_friendly"),
    *careers.ROUTES,
]
_race: Routes = [
    _one("", watching.Race),
    _one("board/", watching.Board),
    _at("events/", watching.Events, get="list"),
    _one("record/", watching.Record),
    _at("decisions/", playing.Playing, post="decide"),
    _at("cars/<str:car>/orders/", playing.Playing, put="leave_orders"),
    _at("cars/<str:car>/bot/", playing.Playing, put="hand_to_bot", delete="take_back"),
    _at("cars/<str:car>/rebuild/", playing.Playing, post="rebuild"),
    _at("start/", stewarding.Stewarding, post="start"),
    _at("timing/", stewarding.Stewarding, patch="retime"),
    _at("pause/", stewarding.Stewarding, post="pause"),
    _at("resume/", stewarding.Stewarding, post="resume"),
    _at("extend/", stewarding.Stewarding, post="extend"),
    _at("call-off/", stewarding.Stewarding, post="call_off"),
    _at("cars/<str:car>/player/", stewarding.Stewarding, put="replace_player"),
    _at("cars/<str:car>/disqualify/", stewarding.Stewarding, post="disqualify"),
]

app_name = "api"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:docs")),
    path("schema/", document.Document.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    _at("leagues/", leagues.Leagues, get="list"),
    path("leagues/<str:league>/", include(_league)),
    _at("races/", watching.OwnRaces, get="list"),
    _at("races/practice/", playing.Playing, post="practise"),
    path("races/<str:race>/", include(_race)),
    re_path(r"^[\s\S]+\Z", errors.no_such_route),
]
