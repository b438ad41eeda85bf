from django.views import View

from clubsite.panel.web_races import interventions, opening, steward

_RACE = "races/<slug:race>/"
_SEAT = _RACE + "cars/<slug:seat>/"

# Each under a league's address.
ROUTES: list[tuple[str, type[View], str]] = [
    ("races/", steward.Races, "web_races"),
    ("new-friendly/", opening.OpenFriendly, "friendly"),
    (_RACE, steward.Steward, "steward"),
    (_RACE + "cards/", steward.Cards, "race_cards"),
    (_RACE + "timing/", interventions.Retime, "retime_race"),
    (_RACE + "call-off/", interventions.CallOff, "call_off_race"),
    (_SEAT + "replace/", interventions.ReplacePlayer, "replace_player"),
    (_SEAT + "disqualify/", interventions.Disqualify, "disqualify_car"),
]
