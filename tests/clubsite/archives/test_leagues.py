import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from clubsite.archives import contents
from clubsite.archives.schema import current_schema
from clubsite.archives.staging import scratch_database
from league.models import Change, League, Round, User
from league.queries.standings import standings
from league.services import seasons
from league.services.leagues import delete_league
from league.tasks import handle_changes
from league.words import Refusal
from qualifying.models import PitDraft, Session
from races.web.queries import under_way
from races.web.services.stewarding import call_off
from tests.club import Club, refused
from tests.clubsite.access.leagues import furnish
from tests.clubsite.archives.files import (
    backup,
    edited,
    everything,
    export,
    forged,
    load,
    tables_in,
    unzipped,
)
from tests.clubsite.forms import send, visit, words
from tests.races import bots
from tests.releases.story import story, without_the_loading

pytestmark = pytest.mark.slow


def ids_in(content):
    rows = (row for table in tables_in(content).values() for row in table)
    return {row["public_id"] for row in rows if "public_id" in row}


def test_a_league_moves_with_its_ids_and_without_secrets_or_neighbours(club):
    Club("Neighbours", "neighbour").publish(1, "Ana Bo")
    furnished = furnish(club, "Zoë")
    User.objects.update(password="pbkdf2_secret")
    handle_changes()
    content, told = export(club.league), story(club.league)
    text = b"".join(unzipped(content).values()).decode()
    webhook = furnished.things["webhook"]
    for secret in (*furnished.keys.values(), webhook.url, webhook.secret, "pbkdf2", "eighbour"):
        assert secret not in text
    assert tables_in(content).keys() == contents.OF_A_LEAGUE

    with scratch_database(current_schema()):
        host = Club("Hosts", "lee")
        hosts = tables_in(export(host.league))
        moved = load(content, host.actor)
        assert without_the_loading(story(moved)) == told
        assert (moved.slug, ids_in(export(moved))) == ("harbour-club", ids_in(content))
        assert [each.user.username for each in moved.memberships.all()] == ["lee"]
        assert moved.changes.exclude(user=None).count() == 1
        assert tables_in(export(host.league)) == hosts


def test_a_copy_shares_no_id_with_its_original_and_its_grid_keeps_its_place_in_the_log(
    club, evening, client
):
    evening.qualify(Ana=15, Bo=14)
    handle_changes()
    club.publish(1, "Bo Ana")
    seasons.close_season(season=club.season, actor=club.actor)
    content = export(club.league)
    copy = load(content, club.actor, as_copy=True)
    assert (copy.slug, without_the_loading(story(copy))) == ("harbour-club-2", story(club.league))
    assert not ids_in(content) & set(re.findall(r"\w{12}", str(tables_in(export(copy)))))
    winner = copy.drivers.get(public_id=standings(copy.seasons.get())["drivers"][0]["id"])
    assert winner.get_absolute_url() in client.get(copy.seasons.get().get_absolute_url()).text
    marks = [Change.objects.get(pk=each.grid_as_of) for each in Session.objects.order_by("pk")]
    assert [mark.league for mark in marks] == [club.league, copy]
    assert marks[0].made_at == marks[1].made_at


def test_the_commands_say_the_way_out_of_a_clash(club, command, file, tmp_path):
    command("export_league", "harbour-club", path := tmp_path / "league.pitboard")
    for flags, way_out in (([], "Add --copy"), (["--copy", "--slug=harbour-club"], "Add --slug")):
        with pytest.raises(CommandError, match=f"{way_out}. Nothing was loaded"):
            command("load_league", path, *flags)
    with pytest.raises(CommandError, match="Leagues: harbour-club"):
        command("export_league", "harbor", path)
    command("load_league", path, "--copy", "--slug=b", "--name=B Team", "--commissioner=Kim")
    assert League.objects.get(slug="b", memberships__user__username="kim").name == "B Team"


def test_a_commissioner_exports_and_loads_in_the_panel(club, panel):
    League.objects.update(is_public=False)
    content = send(visit(panel, "export_league", "harbour-club")).getvalue()

    def upload(content, **typed):
        file = SimpleUploadedFile("<i>.pitboard", content)
        return send(visit(panel, "load_league"), file=file, **typed)

    assert "already on this site. Load it as a copy" in words(upload(content))
    assert "&lt;i&gt;.pitboard: this is a backup of a whole site" in upload(backup()).text
    assert "uses itself" in words(upload(content, as_copy="on", slug="admin"))
    assert "&lt;b&gt;Two is loaded" in upload(content, as_copy="on", name="<b>Two").text
    assert not League.objects.get(slug="harbour-club-2").is_public


BAD_VALUES = [
    ("league.league", {"time_zone": "Mars/Olympus"}, "not a time zone"),
    ("league.league", {"name": "x" * 101}, "row 1: name cannot be"),
    ("league.season", {"slug": "drivers"}, "uses itself"),
    ("league.season", {"rules": {"points": "plenty"}}, "2026: "),
    ("league.season", {"revision": 2**40}, "revision cannot be"),
    ("league.season", {"frozen_names": {"a": "\ud800"}}, "frozen_names cannot be"),
    ("league.driver", {"public_id": "../../admin"}, "public_id cannot be"),
    ("league.driver", {"name": "Nul\x00"}, "name cannot be"),
    ("league.driver", {"archived": "no"}, 'row 1: archived cannot be "no"'),
    ("league.team", {"colour": '"><svg>'}, "colour cannot be"),
    ("league.resultrow", {"given_points": "1e999999999"}, "given_points cannot be"),
    ("league.resultversion", {"state": "glorious"}, "state cannot be"),
    ("league.change", {"code": "unheard_of"}, "league.change 1: Pitboard cannot read"),
    ("league.change", {"made_at": "0001-01-01T00:00:00+00:00"}, "made_at cannot be"),
    ("league.storedstandings", {"snapshot": {"drivers": 1}}, "snapshot cannot be"),
    ("qualifying.gridslot", {"reasons": [{"code": "?", "arguments": {}}]}, "cannot read"),
    ("races.raceevent", {"event": {"type": "teleported"}}, "races.race "),
    ("races.race", {"desk_before": {"session": {"heat_id": 1}}}, "desk_before cannot be"),
]


def test_bad_content_is_refused_by_name_and_leaves_nothing(club, evening):
    bots.simulate(evening)
    bots.publish(evening)
    handle_changes()
    content, before = export(club.league), everything()
    circle = ("league.season", {"previous_id": club.season.pk}, "in a circle")
    for table, values, cause in [*BAD_VALUES, circle]:
        with pytest.raises(Refusal, match=re.escape(cause)):
            load(edited(content, table, **values), club.actor, as_copy=True)
    assert everything() == before


def test_a_file_cannot_reach_another_league_or_an_account(club, evening):
    other = Club("Neighbours", "lee")
    theirs = other.publish(1, "Ana Bo").heat
    evening.open_pits(3, site_address="https://elsewhere.invalid")
    club.publish(1, "Bo Ana")
    content, whole = export(club.league), tables_in(backup())
    for table, values in (
        ("league.round", {"season_id": other.season.pk}),
        ("league.resultrow", {"driver_id": other.named("Ana").pk}),
        ("league.change", {"user_id": other.actor.user_id}),
    ):
        with refused("bad_rows"):
            load(edited(content, table, **values), club.actor, as_copy=True)
    with refused("not_one_league"):
        load(forged(backup(), kind="league"), club.actor, as_copy=True)

    owed = {"code": "draft_discarded", "arguments": {"round": 1, "id": theirs.public_id}}
    owner = whole["league.user"][0] | {"username": "intruder", "is_superuser": True}
    content = forged(edited(content, "league.change", **owed), {"league.user": [owner]})
    copy = load(content, club.actor, as_copy=True)
    first = copy.changes.last()
    assert (first.due_at, first.arguments["id"] == theirs.public_id) == (None, False)
    assert not User.objects.filter(is_superuser=True).exists()
    assert PitDraft.objects.get(heat__round__season__league=copy).site_address == ""


def test_a_season_past_the_limits_is_refused(club):
    Round.objects.bulk_create(Round(season=club.season, number=n) for n in range(6, 202))
    with refused("too_large", "200 rounds"):
        load(export(club.league), club.actor, as_copy=True)


def test_a_league_leaves_with_its_export_and_can_come_back_under_its_own_ids(
    club, command, tmp_path
):
    neighbours = Club("Neighbours", "neighbour")
    neighbours.publish(1, "Ana Bo")
    furnish(club, "Zoë")
    call_off(web=under_way().get(), reason="We are moving", actor=club.actor)
    handle_changes()
    told, path = story(club.league), tmp_path / "harbour.pitboard"
    assert "Deleted" in command("export_league", club.league.slug, path, "--and-delete")
    assert (League.objects.get(), neighbours.points()["Ana"]) == (neighbours.league, 10)
    assert without_the_loading(story(load(path.read_bytes(), club.actor))) == told


def test_a_league_that_changed_after_its_export_is_not_deleted(club):
    stamp = League.objects.get().stamp
    club.publish(1, "Ana Bo")
    with refused("changed_meanwhile"):
        delete_league(league=club.league, saved_at_stamp=stamp)
    assert club.points()["Ana"] == 10
