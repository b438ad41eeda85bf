import datetime as dt

import time_machine

from league.services import leagues
from league.tasks import send_emails


@time_machine.travel(dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC))
def test_a_reminder_is_in_the_leagues_language(club, evening, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    club.league.players.update(email="player@club.invalid")
    leagues.update_league(league=club.league, language="es", actor=club.actor)
    evening.open_pits(3, window_hours=24)
    send_emails()
    [letter] = mailoutbox
    assert "marzo" in letter.body.lower()
