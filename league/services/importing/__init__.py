"""Loads what a file holds into a season, through the same services as the panel."""

from league.services.importing.report import Report
from league.services.importing.season import import_season
from league.services.importing.totals import TotalsUse

__all__ = ["Report", "TotalsUse", "import_season"]
