from django.views import View

from clubsite.panel.desk import (
    attendance,
    base,
    cars,
    closing,
    conditions,
    finish,
    grid,
    laps,
    paper,
    phones,
    pits,
    qualifying,
    sheet,
)

_STEPS: tuple[type[base.StepPage], ...] = (
    attendance.AttendanceStep,
    pits.PitsStep,
    conditions.ConditionsStep,
    qualifying.QualifyingStep,
    grid.GridStep,
    cars.CarsStep,
    finish.ResultStep,
    finish.PublishStep,
)

ROUTES: list[tuple[str, type[View], str]] = [
    ("", base.Desk, "desk"),
    *((f"{page.step}/", page, f"desk_{page.step}") for page in _STEPS),
    ("reopen/<slug:step>/", finish.ReopenStep, "desk_reopen"),
    ("close/<slug:step>/", closing.CloseAnyway, "desk_close"),
    ("sheet/", sheet.ImportSheet, "desk_sheet"),
    ("laps/<slug:lap>/", laps.CorrectLap, "desk_lap"),
    ("laps/<slug:lap>/remove/", laps.RemoveLap, "desk_remove_lap"),
    ("laps/<slug:lap>/rule/<slug:decision>/", laps.RuleOnLap, "desk_rule"),
    ("move/<slug:order>/<slug:driver>/", grid.MoveDriver, "desk_move"),
    ("move/<slug:order>/<slug:driver>/undo/", grid.UndoMove, "desk_undo_move"),
    ("redo-grid/", grid.RedoGrid, "desk_redo_grid"),
    ("phones/", phones.Phones, "desk_phones"),
    ("paper/<slug:sheet>/", paper.Paper, "desk_paper"),
]
