from dataclasses import replace
from fractions import Fraction

from league.scoring.rows import Kind, Side
from league.titles.contest import Contest
from league.titles.needs import Finish, Margin, leaders_needs
from league.titles.outlook import Ban, Seat, look_ahead
from tests.club import race, rules
from tests.league.titles.seasons import season, verdicts

# After these, on 10-6-4, Ana has 30 points and Bo 18.
THREE_WINS = ["Ana Bo"] * 3


def needs(outlook, side=Side.DRIVER):
    return leaders_needs(Contest(outlook, side))


def test_a_lead_of_twelve_is_safe_with_one_round_left_and_not_with_two():
    assert verdicts(season(*THREE_WINS, left=1)) == {"Ana": "clinched", "Bo": "out"}
    assert verdicts(season(*THREE_WINS, left=2)) == {"Ana": "open", "Bo": "open"}


def test_bonuses_sprints_and_double_points_each_keep_it_open():
    for keys in ({"pole_points": 3}, {"sprint_points": [3]}, {"multipliers": {"4": 2}}):
        assert verdicts(season(*THREE_WINS, left=1, **keys))["Bo"] == "open"


def test_the_larger_scale_of_a_full_grid_is_allowed_for():
    assert verdicts(season(*THREE_WINS, left=1, points_by_starters={"8": [15]}))["Bo"] == "open"


def test_a_rival_who_can_only_draw_level_is_judged_on_the_tie_break():
    keys = {"left": 1, "points": [10, 5]}
    assert verdicts(season("Ana Bo", "Ana Bo", **keys)) == {"Ana": "clinched", "Bo": "out"}
    assert (
        verdicts(season("Ana Bo", "Ana Bo", tie_breaks=["latest_result"], **keys))["Bo"] == "open"
    )
    assert verdicts(season("Ana Bo", "Ana Bo", tie_breaks=[], **keys))["Ana"] == "share"


def test_head_to_head_settles_it_only_if_no_third_can_join_the_tie():
    keys = {"left": 1, "points": [10, 5, 5], "tie_breaks": ["head_to_head"]}
    assert verdicts(season("Ana Bo", "Ana Bo", **keys))["Ana"] == "clinched"
    assert verdicts(season("Ana Bo Cleo", "Ana Bo Cleo", **keys))["Ana"] == "open"


def test_a_rival_who_must_drop_a_result_gains_less_than_a_win():
    # The best two count: Ana has 20 and Bo 12, and a win takes Bo only to 16.
    assert verdicts(season("Ana Bo", "Ana Bo", left=1, best_results=2))["Bo"] == "out"


def test_a_disqualification_that_cannot_be_dropped_could_still_cost_the_leader():
    keys = {"left": 1, "best_results": 2, "drop_disqualified": False}
    assert verdicts(season("Ana Bo", "Ana Bo", **keys))["Ana"] == "open"


def test_a_team_with_one_car_disqualified_can_count_more_rounds_than_the_rest():
    # One round counts, but each round with a disqualification must: two wins beat Comet's 16.
    outlook = season("Ana Bo Cleo Dev", left=2, best_results=1, drop_disqualified=False)
    assert Contest(outlook, Side.TEAM).ceilings["Heron"].standing[1] >= 20


def test_an_average_can_fall_and_too_few_starts_put_a_driver_out():
    # Ana averages 7.5 at worst and Bo 7 at best, but a newcomer could average 10.
    assert verdicts(season(*THREE_WINS, left=1, rank_by="average"))["Ana"] == "open"
    keys = {"left": 1, "rank_by": "average", "min_rounds": 3}
    assert verdicts(season(*THREE_WINS, **keys))["Ana"] == "clinched"
    assert verdicts(season("Bo", "Bo", "Ana Bo", **keys))["Ana"] == "out"


def test_a_lone_driver_has_not_clinched_while_a_newcomer_could_win():
    early, late = (Contest(season("Ana", "Ana", left=left), Side.DRIVER) for left in (3, 1))
    assert (early.verdicts(), early.is_open_to_newcomers()) == ({"Ana": "open"}, True)
    assert (late.verdicts(), late.is_open_to_newcomers()) == ({"Ana": "clinched"}, False)


def test_points_awarded_to_someone_yet_to_race_are_a_threat():
    gift = {"effect": "adjust", "driver": "Eve", "points": 15}
    contest = Contest(season("Ana", "Ana", left=1, rulings=[gift]), Side.DRIVER)
    assert (contest.verdicts(), contest.is_open_to_newcomers()) == ({"Ana": "open"}, True)


def test_an_exclusion_a_ban_or_no_points_to_come_puts_a_driver_out():
    close = season("Ana Bo", "Ana Bo", left=1)
    assert verdicts(close)["Bo"] == "open"
    assert verdicts(replace(close, bans=[Ban(Side.DRIVER, "Bo", 3)]))["Bo"] == "out"
    for effect in ("exclude", "no_points", "ineligible"):
        ruling = {"effect": effect, "driver": "Bo", "round": 3}
        assert verdicts(season("Ana Bo", "Ana Bo", left=1, rulings=[ruling]))["Bo"] == "out"


def test_a_team_can_take_first_and_second_or_two_wins_at_two_tables():
    def most(rows, **options):
        outlook = look_ahead(rows, rules(), [1, 2], **options)
        return Contest(outlook, Side.TEAM).ceilings["Comet"].standing[1]

    assert most(race(1, "Ana Bo")) == 16 + 16
    assert most(race(1, "Ana Bo", table="A") + race(1, "Cleo", table="B")) == 16 + 20
    third = [Seat(name, "Comet") for name in ("Ana", "Bo", "Eve")]
    assert most(race(1, "Ana Bo"), line_ups={2: third}) == 16 + 20


def test_a_round_stays_open_for_its_race_its_other_table_or_a_heat_that_was_opened():
    def left(rows, **options):
        outlook = look_ahead(rows, rules(sprint_points=[1]), [1], **options)
        return [(each.races, each.sprints) for each in outlook.rounds]

    assert left(race(1, "Ana")) == []
    assert left(race(1, "Ana", kind=Kind.SPRINT)) == [(1, 0)]
    assert left(race(1, "Ana", table="A")) == [(1, 0)]
    assert left(race(1, "Ana"), awaited=[(1, Kind.SPRINT, "")]) == [(0, 1)]


def test_only_those_yet_to_race_can_score_at_the_other_table():
    rows = race(1, "Ana Bo", table="A") + race(1, "Cleo", table="B") + race(2, "Ana Bo", table="A")
    outlook = look_ahead(rows, rules(tie_breaks=["latest_result"]), [1, 2])
    assert verdicts(outlook) == {"Ana": "share", "Bo": "out", "Cleo": "open"}


def test_rounds_that_do_not_score_leave_nothing_to_race_for():
    assert verdicts(season("Ana Bo", left=1, skip_rounds=[2])) == {"Ana": "clinched", "Bo": "out"}


def test_what_the_leader_needs_in_points_and_in_places():
    # Twelve ahead with two rounds left, Ana must stay ten ahead, and has the wins for a tie.
    found = needs(season(*THREE_WINS, left=2))
    assert (found.leader, found.round, found.margins) == ("Ana", 4, [Margin("Bo", -2, True)])
    assert found.finishes == [
        Finish(1, {}),
        Finish(2, {"Bo": 3}),
        Finish(3, {"Bo": 2}),
        Finish(4, {"Bo": 3}),
        Finish(5, {"Bo": 3}),
        Finish(6, {"Bo": 4}),
    ]


def test_the_margin_allows_for_points_that_only_replace_a_dropped_result():
    # Ana leads by 2. Her new points count above 4, and Bo's above 6.
    found = needs(season("Ana Bo", "Ana Bo", "Bo Cleo Ana", left=1, best_results=3, tie_breaks=[]))
    assert found.margins == [Margin("Bo", -4, False)]


def test_after_a_sprint_the_margin_is_about_the_points_still_to_come():
    # Ana leads 20 to 15, Bo's sprint included, and has the wins for a tie.
    rows = race(1, "Ana Bo") + race(2, "Ana Bo") + race(3, "Bo", kind=Kind.SPRINT)
    found = needs(look_ahead(rows, rules(sprint_points=[3]), [1, 2, 3]))
    assert found.margins == [Margin("Bo", -5, True)]


def test_fractions_stay_exact():
    found = needs(season("Ana Bo", left=1, points=[1, "2/3"], tie_breaks=[]))
    assert Margin("Bo", Fraction(-1, 3), False) in found.margins


def test_nothing_is_enough_early_on_and_nothing_is_needed_once_clinched():
    early = needs(season("Ana Bo", left=4))
    assert (early.margins, early.finishes, needs(season(*THREE_WINS, left=1))) == ((), (), None)


def test_a_margin_too_wide_to_score_gives_way_to_the_perfect_round():
    # Comet and Heron are level. A one-two gives 16, and its win takes the countback beyond reach.
    outlook = season("Ana Cleo Dev", "Cleo Ana Bo", "Ana Cleo Dev", left=2)
    found = needs(outlook, Side.TEAM)
    assert (found.margins, found.perfect_round) == ([], 16)
