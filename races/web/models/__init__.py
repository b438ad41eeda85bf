from races.web.models.decisions import Decision
from races.web.models.races import UNDER_WAY, Secret, Stage, WebRace, new_secret
from races.web.models.seats import Run, Seat

__all__ = ["UNDER_WAY", "Decision", "Run", "Seat", "Secret", "Stage", "WebRace", "new_secret"]
