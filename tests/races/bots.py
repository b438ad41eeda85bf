from engine import load_board
from league.queries.rows import version_rows
from league.services import leagues, results, rounds
from races.services.simulations import queue_race
from races.tasks import run_races
from tests.engine.boards import PADDOCK

SMALL = PADDOCK.replace("grid s1.R7 s1.L5 s1.R4", "grid s1.R7 s1.L5 s1.R4 s1.L2 s1.R1")


def queue(evening, *, preview=False, board=SMALL, seed="test"):
    club = evening.club
    leagues.update_league(league=club.league, simulates=True, actor=club.actor)
    if not preview and not evening.round.simulated:
        rounds.update_round(round_=evening.round, simulated=True, actor=club.actor)
    return evening.do(queue_race, board=load_board(board), preview=preview, seed=seed)


def simulate(evening, **options):
    race = queue(evening, **options)
    run_races()
    race.refresh_from_db()
    return race


def publish(evening, change=lambda rows: rows, **options):
    draft, published = evening.night.results
    rows = change(version_rows(evening.club.season, draft or published))
    opened = evening.club.open(evening.number)
    return results.publish_result(opened=opened, rows=rows, actor=evening.club.actor, **options)
