"""Whatever deletes or merges results saves a copy first, which is a true way back."""

import datetime as dt
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone

from clubsite.api.tokens import find_token, issue_token, revoke_token
from clubsite.archives.bringing_back import bring_back
from clubsite.erasure.service import erase_player
from league.models import Change, Heat, League, PrivateLink, SavedCopy, User
from league.services import copies, leagues, people, results, seasons
from league.services.links import issue_private_link, revoke_private_link
from league.services.merging import merge
from league.tasks import handle_changes, sweep
from races.web.queries import under_way, web_races
from races.web.services.stewarding import call_off
from tests.club import Club, refused
from tests.clubsite.access.leagues import furnish
from tests.clubsite.archives.files import backup, export, load
from tests.clubsite.forms import confirm, send, visit, words
from tests.clubsite.panel.web_races.shortcuts import QUICK
from tests.races.web.playing import Playing, catch_up, open_friendly
from tests.releases.story import story

RELEASE = Path(__file__).parents[2] / "releases" / "0.1.0"
TWO_SPELLINGS = "round,driver,team,position\n1,Dev,Heron,1\n2,Devon,Heron,2"
TOTALS = "driver,points\nAna,40\nBo,30"


def merge_devon(club):
    merge(duplicate=club.named("Devon"), into=club.named("Dev"), actor=club.actor)
    return SavedCopy.objects.first()


def delete(league):
    return leagues.delete_league(
        league=league, saved_at_stamp=League.objects.get(pk=league.pk).stamp
    )


def told(league):
    """All that a league shows, less the log, which a way back adds to."""
    return story(League.objects.get(public_id=league.public_id)) | {"log": None}


def access(league):
    league = League.objects.get(public_id=league.public_id)
    return (
        league.slug,
        list(league.memberships.values_list("user")),
        list(league.tokens.values_list("public_id", "digest", "revoked_at")),
        list(league.webhooks.values_list("public_id", "url", "secret")),
        set(
            PrivateLink.objects.values_list("secret", "player__public_id", "heat__round__public_id")
        ),
    )


@pytest.fixture
def misspelt(club):
    club.load(TWO_SPELLINGS, answers={"driver:Devon": "new"})
    return club


@pytest.mark.slow
def test_a_deleted_league_comes_back_whole_and_its_race_goes_on(club, panel):
    furnish(club, "Zoë")
    handle_changes()
    before = told(club.league), access(club.league), under_way().get().secret.text
    delete(club.league)
    assert "Before the league Zoë Club was deleted" in words(visit(panel, "saved_copies"))
    done = send(visit(panel, "bring_back", SavedCopy.objects.first()))
    assert "The copy was brought back" in words(done)
    assert (told(club.league), access(club.league), under_way().get().secret.text) == before
    league = League.objects.get()
    assert league.webhooks.get().read_up_to in league.changes.values_list("pk", flat=True)
    assert Playing(under_way().get()).until("qualifying").stage == "qualifying"


@pytest.mark.slow
def test_a_league_that_is_still_here_goes_back_whole_beside_its_neighbour(club):
    neighbours = Club("Neighbours", "lee")
    neighbours.publish(1, "Ana Bo")
    furnish(club, "Zoë")
    call_off(web=under_way().get(), reason="Too late", actor=club.actor)
    catch_up()
    before = told(club.league), access(club.league), told(neighbours.league)
    merge(duplicate=club.named("Eve"), into=club.named("Ana"), actor=club.actor)
    copy = SavedCopy.objects.first()
    club.publish(4, "Ana Bo")
    bring_back(copy=copy, actor=club.actor)
    catch_up()
    assert (told(club.league), access(club.league), told(neighbours.league)) == before


@pytest.mark.slow
def test_bringing_back_says_what_will_go_and_can_itself_be_undone(misspelt, panel, client):
    club, page = misspelt, misspelt.page
    copy = merge_devon(club)
    club.publish(3, "Ana Bo")
    seasons.create_season(league=club.league, name="2027", actor=club.actor)
    issue_private_link(holder=club.league.players.first(), actor=club.actor)
    assert "Devon" not in client.get(page).text
    preview = send(visit(panel, "bring_back", copy))
    for line in ("Merged Devon into Dev", "Published the result of round 3", "that go: 2027"):
        assert line in words(preview)
    assert "Made a private link" not in words(preview)
    assert (SavedCopy.objects.count(), club.points()["Dev"]) == (1, 16)
    confirm(preview)
    assert ("Devon" in client.get(page).text, club.league.seasons.count()) == (True, 1)
    confirm(send(visit(panel, "bring_back", SavedCopy.objects.first())))
    club._season = club.league.seasons.get(name="2026").pk
    assert club.points() == {"Dev": 16, "Ana": 10, "Bo": 6}
    started = club.league.changes.filter(code=Change.Code.SEASON_CREATED)
    assert [change.season.name for change in started] == ["2027", "2026"]


@pytest.mark.slow
def test_a_change_after_the_preview_is_shown_before_it_is_undone(misspelt, panel):
    preview = send(visit(panel, "bring_back", merge_devon(misspelt)))
    misspelt.publish(3, "Ana Bo")
    assert "Published the result of round 3" in words(confirm(preview))
    assert misspelt.points()["Ana"] == 10


@pytest.mark.slow
def test_bringing_back_revives_nothing_that_was_revoked_and_revokes_nothing_new(misspelt):
    club = misspelt
    own, by = {"league": club.league, "actor": club.actor}, {"actor": club.actor}
    pat, sam = club.league.players.all()
    lee = User.objects.create(username="lee")
    leagues.update_league(connects=True, **own)
    leagues.add_commissioner(user=lee, **own)
    token = issue_token(name="Old", access="write", **own)
    issue_private_link(holder=pat, **by)
    copy = merge_devon(club)
    revoke_token(token=find_token(token), **by)
    issue_token(name="New", access="write", **own)
    revoke_private_link(holder=pat, **by)
    issue_private_link(holder=sam, **by)
    leagues.remove_commissioner(user=lee, **own)
    leagues.update_league(is_public=False, **own)
    people.update(named=sam, email="sam@a.invalid", **by)
    now = access(club.league)
    assert not bring_back(copy=copy, **by).is_public
    assert access(club.league) == now
    assert club.league.players.last().email == "sam@a.invalid"


@pytest.mark.slow
def test_a_deleted_season_comes_back_with_only_its_unrevoked_marshals_links(club, panel):
    kept, _revoked = (
        issue_private_link(holder=Heat.main(club.round(n)), actor=club.actor) for n in (1, 2)
    )
    copy = copies.save_copy(league=club.league, occasion="merge", subject="Bo", actor=club.actor)
    revoke_private_link(holder=Heat.main(club.round(2)), actor=club.actor)
    page, season = visit(panel, "delete_season", club.season), club.season
    assert "Rounds: 5 Drivers entered: 4" in words(page)
    send(page)
    assert str(SavedCopy.objects.first()) == "Before the season 2026 was deleted"
    bring_back(copy=copy, actor=club.actor)
    assert club.league.seasons.get().public_id == season.public_id
    assert PrivateLink.objects.get().secret == kept.secret


@pytest.mark.slow
def test_a_race_under_way_is_never_rewound_nor_raced_again_with_known_dice(misspelt):
    playing = open_friendly(misspelt, rules=QUICK, secret="Promised").until("racing")
    copy = merge_devon(misspelt)
    with refused("race_under_way"):
        bring_back(copy=copy, actor=misspelt.actor)
    playing.until("done")
    bring_back(copy=copy, actor=misspelt.actor)
    race = web_races().get().race
    assert (race.stage, race.fair_dice["secret"]) == ("called_off", "Promised")


@pytest.mark.slow
def test_only_its_last_commissioners_and_the_owner_reach_a_deleted_leagues_copy(
    misspelt, panel, admin_client
):
    own = {"league": misspelt.league, "actor": misspelt.actor}
    former = User.objects.get(pk=Club("Neighbours", "lee").actor.user_id)
    leagues.add_commissioner(user=former, **own)
    earlier = merge_devon(misspelt)
    leagues.remove_commissioner(user=former, **own)
    last = delete(misspelt.league)

    def statuses(client):
        return [visit(client, "bring_back", each).status_code for each in (last, earlier)]

    assert statuses(panel) == statuses(admin_client) == [200, 404]
    panel.force_login(former)
    assert statuses(panel) == [404, 404]
    assert "Harbour" not in visit(panel, "saved_copies").text
    assert panel.post(reverse("admin:bring_back", args=[last.public_id])).status_code == 404
    bring_back(copy=last, actor=misspelt.actor)
    assert (statuses(panel), statuses(admin_client)) == ([404, 404], [200, 200])


@pytest.mark.slow
def test_whoever_loads_the_exported_league_does_not_get_its_copies(club, panel):
    exported, copy = export(club.league), delete(club.league)
    stranger = User.objects.create(username="lee")
    load(exported, stranger.actor, slug="theirs")
    assert "has been loaded on this site" in words(send(visit(panel, "bring_back", copy)))
    panel.force_login(stranger)
    assert visit(panel, "bring_back", copy).status_code == 404


def test_a_league_whose_address_was_taken_is_asked_for_another(club, panel):
    copy = delete(club.league)
    Club("Harbour Club", "lee")
    page = visit(panel, "bring_back", copy)
    assert "Another league has taken" in words(page)
    send(page, slug="quay")
    assert League.objects.get(public_id=club.league.public_id).slug == "quay"
    with refused("gone"):
        bring_back(copy=copy, actor=club.actor, slug="twice")


@pytest.mark.slow
def test_the_admin_says_what_goes_with_a_league_and_saves_a_copy_only_then(club, panel):
    open_friendly(club, rules=QUICK)
    page = panel.get(reverse("admin:league_league_delete", args=[club.league.pk]))
    assert "Seasons: 1 Rounds: 5 Players: 2" in words(page)
    assert "This race on the web is under way" in words(page)
    assert (SavedCopy.objects.count(), "Saved copies</span>" in page.text) == (0, False)
    assert reverse("admin:saved_copies") in send(page, post="yes").text
    assert (League.objects.count(), SavedCopy.objects.count()) == (0, 1)


def test_nothing_is_deleted_or_merged_if_no_copy_can_be_saved(misspelt, monkeypatch):
    monkeypatch.setattr(copies, "LARGEST_MEGABYTES", 0)
    for destroy in (lambda: merge_devon(misspelt), lambda: delete(misspelt.league)):
        with refused("copy_too_large"):
            destroy()
    assert misspelt.points() == {"Dev": 10, "Devon": 6}


@pytest.mark.slow
def test_removed_totals_and_a_discarded_draft_each_leave_one_copy(club, panel):
    club.load(TOTALS)
    preview = send(visit(panel, "remove_totals", club.season, "official"))
    assert not SavedCopy.objects.exists()
    confirm(preview)
    club.draft(1, "Bo Ana")
    results.discard_draft(opened=club.open(1), actor=club.actor)
    draft, totals = SavedCopy.objects.all()
    bring_back(copy=draft, actor=club.actor)
    assert club.league.seasons.filter(rounds__heats__versions__state="draft").exists()
    bring_back(copy=totals, actor=club.actor)
    assert [total.points for total in club.league.seasons.get().club_totals.all()] == [40, 30]


@pytest.mark.slow
def test_an_import_leaves_a_copy_only_if_it_replaces_totals(club):
    club.load(TOTALS)
    club.load(TOTALS)
    assert not SavedCopy.objects.exists()
    report = club.load(TOTALS.replace("40", "4"))
    assert "totals_replaced" in [note.code for note in report.notes]
    bring_back(copy=SavedCopy.objects.get(), actor=club.actor)
    assert club.league.seasons.get().club_totals.first().points == 40


@pytest.mark.slow
def test_the_api_saves_copies_too(misspelt, client):
    club = misspelt
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    token = issue_token(league=club.league, name="Script", access="write", actor=club.actor)
    spare = seasons.create_season(league=club.league, name="2027", actor=club.actor)
    api, key = "/api/v1/leagues/harbour-club/", {"headers": {"Authorization": f"Bearer {token}"}}
    merging = f"{api}drivers/{club.named('Dev').public_id}/merge/"
    client.post(merging, {"duplicate": "Devon"}, content_type="application/json", **key)
    client.delete(f"{api}seasons/{spare.slug}/", **key)
    saved = SavedCopy.objects.values_list("occasion", "author")
    assert list(saved) == [("season", "Script"), ("merge", "Script")]


def test_erasing_a_player_leaves_no_copy_with_their_name(misspelt):
    merge_devon(misspelt)
    erase_player(player=misspelt.league.players.first(), actor=misspelt.actor)
    assert not SavedCopy.objects.exists()


@pytest.mark.slow
def test_a_copy_is_kept_for_thirty_days(misspelt):
    merge_devon(misspelt)
    for days, left in ((29, 1), (31, 0)):
        SavedCopy.objects.update(made_at=timezone.now() - dt.timedelta(days=days))
        sweep()
        assert SavedCopy.objects.count() == left


def test_many_copies_of_one_kind_do_not_push_out_another(club, monkeypatch):
    monkeypatch.setattr(SavedCopy, "MOST_KEPT", 2)
    for occasion, subject in zip(["merge", *["draft"] * 3], "abcd", strict=True):
        copies.save_copy(league=club.league, occasion=occasion, subject=subject, actor=club.actor)
    assert [copy.subject for copy in SavedCopy.objects.all()] == ["d", "c", "a"]


@pytest.mark.slow
def test_a_copy_survives_a_backup_and_a_restore(misspelt, command, file):
    delete(misspelt.league)
    command("restore", file(backup()), "--replace")
    league = bring_back(copy=SavedCopy.objects.get(), actor=misspelt.actor)
    assert (league.drivers.count(), league.memberships.get().user.username) == (5, "kim")


@pytest.mark.slow
def test_a_copy_from_before_an_upgrade_is_migrated(club):
    copy = delete(club.league)
    SavedCopy.objects.update(archive=(RELEASE / "league.pitboard").read_bytes())
    league = bring_back(copy=copy, actor=club.actor)
    assert (league.slug, league.seasons.count(), league.began_as_demo) == ("demo", 2, True)
