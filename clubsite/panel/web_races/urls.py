from django.views import View

from clubsite.panel.web_races import interventions, opening, steward

_RACE = "races/<slug:race>/"
_SEAT = _RACE + "cars/<slug:seat>/"

# Each under a league's address.
ROUTES: list[tuple[str, type[View], str]] = [
    ("races/", steward.RacesView, "web_races"),
    ("new-friendly/", opening.OpenFriendlyView, "friendly"),
    (_RACE, steward.StewardView, "steward"),
    (_RACE + "cards/", steward.CardsView, "race_cards"),
    (_RACE + "timing/", interventions.RetimeView, "retime_race"),
    (_RACE + "call-off/", interventions.CallOffView, "call_off_race"),
    (_SEAT + "replace/", interventions.ReplacePlayerView, "replace_player"),
    (_SEAT + "disqualify/", interventions.DisqualifyView, "disqualify_car"),
]
