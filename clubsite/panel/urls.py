from django.contrib import admin
from django.urls import URLPattern, path
from django.views import View

from clubsite.panel import (
    archives,
    batches,
    boards,
    deleting_leagues,
    entries,
    formats,
    home,
    import_review,
    imports,
    links,
    merging,
    next_season,
    reports,
    results,
    rounds,
    rulings,
    saved_copies,
    scoring,
    season_order,
    seasons,
    sign_in,
    simulations,
    status,
    tokens,
    webhooks,
    website,
)
from clubsite.panel.desk import urls as desk
from clubsite.panel.web_races import urls as web_races
from clubsite.panel.web_races.opening import OpenRound


def _page(route: str, view: type[View], name: str) -> URLPattern:
    return path(route, admin.site.admin_view(view.as_view()), name=name)


_LEAGUE = "leagues/<slug:league>/"
_SEASON = "seasons/<slug:season>/"
_ROUND = _SEASON + "rounds/<slug:round>/"

urlpatterns = [
    path("sign-in/<slug:secret>/", sign_in.SignIn.as_view(), name="sign_in"),
    _page("status/", status.SiteStatus, "status"),
    _page("backups/", archives.Backups, "backups"),
    _page("load-league/", archives.LoadLeague, "load_league"),
    _page(_LEAGUE + "export/", archives.ExportLeague, "export_league"),
    _page("new-league/", home.NewLeague, "new_league"),
    _page(_LEAGUE + "remove-demo/", deleting_leagues.RemoveDemo, "remove_demo"),
    _page(_LEAGUE + "delete/", deleting_leagues.DeleteFormerDemo, "delete_league"),
    _page("saved-copies/", saved_copies.SavedCopies, "saved_copies"),
    _page("saved-copies/<slug:copy>/", saved_copies.BringBack, "bring_back"),
    _page(_LEAGUE + "new-season/", seasons.NewSeason, "new_season"),
    _page(_LEAGUE + "season-order/", season_order.OrderSeasons, "order_seasons"),
    _page(_LEAGUE + "import/", imports.ChooseFile, "import"),
    _page(_LEAGUE + "import/<slug:upload>/", import_review.ReviewImport, "review_import"),
    _page(_LEAGUE + "merge/<slug:side>/", merging.Merge, "merge"),
    _page(_LEAGUE + "circuits/<slug:circuit>/board/", boards.EditBoard, "board"),
    _page(_LEAGUE + "circuits/<slug:circuit>/report/", batches.RunBatch, "batch"),
    _page(_LEAGUE + "tokens/", tokens.Tokens, "tokens"),
    _page(_LEAGUE + "tokens/<slug:token>/revoke/", tokens.RevokeToken, "revoke_token"),
    _page(_LEAGUE + "draw-board/", boards.DrawBoard, "draw_board"),
    *(_page(_LEAGUE + "webhooks/" + route, view, name) for route, view, name in webhooks.ROUTES),
    *(_page(_LEAGUE + route, view, name) for route, view, name in web_races.ROUTES),
    _page(_LEAGUE + "website/", website.Website, "website"),
    _page(_LEAGUE + "website/publish/", website.Publish, "publish_site"),
    _page(_LEAGUE + "website/publish/zip/", website.DownloadCopy, "download_site"),
    _page(_SEASON, seasons.Overview, "season"),
    _page(_SEASON + "settings/", seasons.EditSeason, "edit_season"),
    _page(_SEASON + "close/", seasons.CloseSeason, "close_season"),
    _page(_SEASON + "reopen/", seasons.ReopenSeason, "reopen_season"),
    _page(_SEASON + "delete/", seasons.DeleteSeason, "delete_season"),
    _page(_SEASON + "totals/<slug:use>/remove/", seasons.RemoveTotals, "remove_totals"),
    _page(_SEASON + "next/", next_season.NextSeason, "next_season"),
    _page(_SEASON + "scoring/", scoring.EditScoring, "scoring"),
    _page(_SEASON + "race-rules/", formats.EditFormat, "format"),
    _page(_SEASON + "links/", links.PlayerLinks, "links"),
    _page(_SEASON + "links/cards/", links.Cards, "cards"),
    _page(_SEASON + "players/", entries.AddPlayers, "add_players"),
    _page(_SEASON + "entries/new/", entries.EnterDriver, "enter_driver"),
    _page(_SEASON + "entries/<slug:entry>/", entries.EnterDriver, "edit_entry"),
    _page(_SEASON + "entries/<slug:entry>/remove/", entries.RemoveEntry, "remove_entry"),
    _page(_SEASON + "teams/<slug:team>/", entries.SetOwner, "set_owner"),
    _page(_SEASON + "rulings/new/", rulings.IssueRuling, "issue_ruling"),
    _page(_SEASON + "rulings/<slug:ruling>/withdraw/", rulings.WithdrawRuling, "withdraw_ruling"),
    _page(_SEASON + "new-rounds/", rounds.AddRounds, "add_rounds"),
    _page(_ROUND, rounds.EditRound, "edit_round"),
    _page(_ROUND + "report/", reports.WriteReport, "report"),
    _page(_ROUND + "complete/", seasons.CompleteRound, "complete_round"),
    _page(_ROUND + "postpone/", rounds.PostponeRound, "postpone_round"),
    _page(_ROUND + "cancel/", rounds.CancelRound, "cancel_round"),
    _page(_ROUND + "reinstate/", rounds.ReinstateRound, "reinstate_round"),
    _page(_ROUND + "shorten/", rounds.ShortenRound, "shorten_round"),
    _page(_ROUND + "delete/", rounds.DeleteRound, "delete_round"),
    *(_page(_ROUND + "desk/" + route, view, name) for route, view, name in desk.ROUTES),
    _page(_ROUND + "simulate/", simulations.Simulate, "simulate"),
    _page(_ROUND + "race-on-the-web/", OpenRound, "race_on_web"),
    _page(_ROUND + "races/<slug:race>/", simulations.Progress, "race"),
    _page(_ROUND + "result/", results.EnterResult, "result"),
    _page(_ROUND + "result/draft/", results.SaveDraft, "save_draft"),
    _page(_ROUND + "result/discard/", results.DiscardDraft, "discard_draft"),
    _page(_ROUND + "result/withdraw/", results.WithdrawResult, "withdraw_result"),
]
