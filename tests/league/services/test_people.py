from league.models import Driver
from league.queries.standings import standings
from league.services import people, seasons
from league.services.importing import import_season
from league.services.merging import merge
from tests.club import Club, refused, sheets


def test_pitfall_12_an_old_name_still_finds_a_renamed_driver(club):
    cleo = club.named("Cleo")
    people.update(named=cleo, name="Cleo Voss", actor=club.actor)
    club.load("round,driver,position\n1,cleo,1")
    assert {name: line["id"] for name, line in club.lines().items()} == {
        "Cleo Voss": cleo.public_id
    }


def test_a_name_that_someone_once_had_is_not_free(club):
    people.update(named=club.named("Cleo"), name="Cleo Voss", actor=club.actor)
    with refused("name_taken", "Cleo Voss"):
        people.update(named=club.named("Ana"), name="CLEO", actor=club.actor)


def test_a_driver_and_a_team_may_share_a_name(club):
    assert people.add(model=Driver, league=club.league, name="Comet", actor=club.actor).pk


def test_merging_joins_results_rulings_and_names(club):
    club.load("round,driver,position\n1,Dev,1\n2,Devon,2")
    club.rule("adjust", "Devon", points=-1)
    merge(duplicate=club.named("Devon"), into=club.named("Dev"), actor=club.actor)
    assert club.points() == {"Dev": 15}
    assert club.named("Devon") == club.named("Dev")
    assert club.season.entries.filter(driver__name__startswith="Dev").count() == 1


def test_two_who_raced_each_other_cannot_be_merged(club):
    club.publish(1, "Ana Bo")
    with refused("started_twice", "2026: Ana starts twice in round 1"):
        merge(duplicate=club.named("Bo"), into=club.named("Ana"), actor=club.actor)
    assert club.points() == {"Ana": 10, "Bo": 6}


def test_merging_across_a_closed_season_keeps_its_table_and_links_it_to_the_one_kept(club):
    old = seasons.create_season(league=club.league, name="2019", actor=club.actor)
    import_season(season=old, sheets=sheets("round,driver,position\n1,Devon,1"), actor=club.actor)
    seasons.close_season(season=old, actor=club.actor)
    merge(duplicate=club.named("Devon"), into=club.named("Dev"), actor=club.actor)
    old.refresh_from_db()
    for snapshot in (standings(old), standings(old, after=1)):
        assert [(line["name"], line["id"]) for line in snapshot["drivers"]] == [
            ("Devon", club.named("Dev").public_id)
        ]


def test_a_merge_that_would_change_a_closed_table_is_refused(club):
    club.load("round,driver,position\n1,Dev,1\n2,Devon,2")
    seasons.close_season(season=club.season, actor=club.actor)
    with refused("merge_closed"):
        merge(duplicate=club.named("Devon"), into=club.named("Dev"), actor=club.actor)


def test_nothing_is_merged_across_leagues(club):
    with refused("other_league"):
        merge(duplicate=Club("Other", "lee").named("Ana"), into=club.named("Ana"), actor=club.actor)
