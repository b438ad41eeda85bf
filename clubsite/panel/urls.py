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
from clubsite.panel.web_races.opening import OpenRoundView


def _page(route: str, view: type[View], name: str) -> URLPattern:
    return path(route, admin.site.admin_view(view.as_view()), name=name)


_LEAGUE = "leagues/<slug:league>/"
_SEASON = "seasons/<slug:season>/"
_ROUND = _SEASON + "rounds/<slug:round>/"

urlpatterns = [
    path("sign-in/<slug:secret>/", sign_in.SignInView.as_view(), name="sign_in"),
    _page("status/", status.SiteStatusView, "status"),
    _page("backups/", archives.BackupsView, "backups"),
    _page("load-league/", archives.LoadLeagueView, "load_league"),
    _page(_LEAGUE + "export/", archives.ExportLeagueView, "export_league"),
    _page("new-league/", home.NewLeagueView, "new_league"),
    _page(_LEAGUE + "remove-demo/", deleting_leagues.RemoveDemoView, "remove_demo"),
    _page(_LEAGUE + "delete/", deleting_leagues.DeleteFormerDemoView, "delete_league"),
    _page("saved-copies/", saved_copies.SavedCopiesView, "saved_copies"),
    _page("saved-copies/<slug:copy>/", saved_copies.BringBackView, "bring_back"),
    _page(_LEAGUE + "new-season/", seasons.NewSeasonView, "new_season"),
    _page(_LEAGUE + "season-order/", season_order.OrderSeasonsView, "order_seasons"),
    _page(_LEAGUE + "import/", imports.ChooseFileView, "import"),
    _page(_LEAGUE + "import/<slug:upload>/", import_review.ReviewImportView, "review_import"),
    _page(_LEAGUE + "merge/<slug:side>/", merging.MergeView, "merge"),
    _page(_LEAGUE + "circuits/<slug:circuit>/board/", boards.EditBoardView, "board"),
    _page(_LEAGUE + "circuits/<slug:circuit>/report/", batches.RunBatchView, "batch"),
    _page(_LEAGUE + "tokens/", tokens.TokensView, "tokens"),
    _page(_LEAGUE + "tokens/<slug:token>/revoke/", tokens.RevokeTokenView, "revoke_token"),
    _page(_LEAGUE + "draw-board/", boards.DrawBoardView, "draw_board"),
    *(_page(_LEAGUE + "webhooks/" + route, view, name) for route, view, name in webhooks.ROUTES),
    *(_page(_LEAGUE + route, view, name) for route, view, name in web_races.ROUTES),
    _page(_LEAGUE + "website/", website.WebsiteView, "website"),
    _page(_LEAGUE + "website/publish/", website.PublishView, "publish_site"),
    _page(_LEAGUE + "website/publish/zip/", website.DownloadCopyView, "download_site"),
    _page(_SEASON, seasons.OverviewView, "season"),
    _page(_SEASON + "settings/", seasons.EditSeasonView, "edit_season"),
    _page(_SEASON + "close/", seasons.CloseSeasonView, "close_season"),
    _page(_SEASON + "reopen/", seasons.ReopenSeasonView, "reopen_season"),
    _page(_SEASON + "delete/", seasons.DeleteSeasonView, "delete_season"),
    _page(_SEASON + "totals/<slug:use>/remove/", seasons.RemoveTotalsView, "remove_totals"),
    _page(_SEASON + "next/", next_season.NextSeasonView, "next_season"),
    _page(_SEASON + "scoring/", scoring.EditScoringView, "scoring"),
    _page(_SEASON + "race-rules/", formats.EditFormatView, "format"),
    _page(_SEASON + "links/", links.PlayerLinksView, "links"),
    _page(_SEASON + "links/cards/", links.CardsView, "cards"),
    _page(_SEASON + "players/", entries.AddPlayersView, "add_players"),
    _page(_SEASON + "entries/new/", entries.EnterDriverView, "enter_driver"),
    _page(_SEASON + "entries/<slug:entry>/", entries.EnterDriverView, "edit_entry"),
    _page(_SEASON + "entries/<slug:entry>/remove/", entries.RemoveEntryView, "remove_entry"),
    _page(_SEASON + "teams/<slug:team>/", entries.SetOwnerView, "set_owner"),
    _page(_SEASON + "rulings/new/", rulings.IssueRulingView, "issue_ruling"),
    _page(
        _SEASON + "rulings/<slug:ruling>/withdraw/", rulings.WithdrawRulingView, "withdraw_ruling"
    ),
    _page(_SEASON + "new-rounds/", rounds.AddRoundsView, "add_rounds"),
    _page(_ROUND, rounds.EditRoundView, "edit_round"),
    _page(_ROUND + "report/", reports.WriteReportView, "report"),
    _page(_ROUND + "complete/", seasons.CompleteRoundView, "complete_round"),
    _page(_ROUND + "postpone/", rounds.PostponeRoundView, "postpone_round"),
    _page(_ROUND + "cancel/", rounds.CancelRoundView, "cancel_round"),
    _page(_ROUND + "reinstate/", rounds.ReinstateRoundView, "reinstate_round"),
    _page(_ROUND + "shorten/", rounds.ShortenRoundView, "shorten_round"),
    _page(_ROUND + "delete/", rounds.DeleteRoundView, "delete_round"),
    *(_page(_ROUND + "desk/" + route, view, name) for route, view, name in desk.ROUTES),
    _page(_ROUND + "simulate/", simulations.SimulateView, "simulate"),
    _page(_ROUND + "race-on-the-web/", OpenRoundView, "race_on_web"),
    _page(_ROUND + "races/<slug:race>/", simulations.SimulationView, "race"),
    _page(_ROUND + "result/", results.EnterResultView, "result"),
    _page(_ROUND + "result/draft/", results.SaveDraftView, "save_draft"),
    _page(_ROUND + "result/discard/", results.DiscardDraftView, "discard_draft"),
    _page(_ROUND + "result/withdraw/", results.WithdrawResultView, "withdraw_result"),
]
