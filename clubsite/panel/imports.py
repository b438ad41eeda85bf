"""Importing in two pages: choose the file, and then review what it would do."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel import fields
from clubsite.panel.pages import season_url
from clubsite.panel.rule_fields import rule_fields
from clubsite.panel.scoring import OWN, PRESET_NAMES
from clubsite.panel.tasks import Task
from league import limits
from league.models import Season, Upload
from league.names import tidy
from league.scoring.document import read_scoring, write_scoring
from league.scoring.presets import PRESETS
from league.scoring.rules import Rules, Scoring
from league.services.importing import TotalsUse
from league.services.importing.book import Destination, import_book
from league.sheets.headings import Column, column_named
from league.sheets.reading import Book, open_book
from league.sheets.scoring_file import read_scoring_file
from league.sheets.tabs import Tab
from league.words import Refusal, Unanswered, gettext_noop

_NAMES_A_SEASON = re.compile(r"(19|20)\d\d|season|saison|temporada", re.IGNORECASE)


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "CSV, TSV, xlsx or ods, up to 10 MB. A workbook may hold a season in each tab."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        required=False,
        strip=False,
        widget=fields.lines(7, _("round, driver, position\n1, Ana, 1\n1, Bo, DNF")),
    )
    scoring = forms.FileField(label=_("A scoring file, if you have one"), required=False)


class ChooseFile(Task):
    title = _("Import results")
    intro = _(
        "Bring a row for each driver in each race, or drivers down and rounds across, or just a "
        "final table. Nothing is saved until you have seen what it does."
    )
    form_class = FileForm
    button = _("Continue")
    done = ""

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        """Unlike other tasks it takes no lock, since reading a workbook takes a while."""
        form = self.make_form(request.POST)
        if not form.is_valid():
            return self.show_form(form)
        try:
            self.perform(form.cleaned_data)
        except Refusal as refusal:
            return self.refused(form, refusal)
        return redirect(self.next_url())

    def perform(self, values: dict[str, Any]) -> None:
        file, rules = values["file"], values["scoring"]
        if bool(file) == bool(values["pasted"].strip()):
            raise Refusal(
                "one_source", gettext_noop("choose a file, or paste the results, but not both.")
            )
        name = tidy(file.name) if file else gettext("Pasted results")
        content = file.read(limits.FILE_BYTES + 1) if file else values["pasted"].encode()
        scoring = rules and read_scoring_file(tidy(rules.name), rules.read(limits.FILE_BYTES + 1))
        # Opened here too, so that an unreadable file is refused where another can be chosen.
        with suppress(Unanswered):
            open_book(name, content, {})
        self.upload = Upload.objects.create(
            league=self.league,
            user=self.user,
            name=name,
            content=content,
            scoring=scoring and write_scoring(scoring),
        )

    def next_url(self) -> str:
        review = reverse("admin:review_import", args=[self.league.slug, self.upload.public_id])
        return f"{review}?{urlencode({'season': self.request.GET.get('season', '')})}"


class ReviewImport(Task):
    template = "panel/import.html"
    title = _("Review the import")
    button = _("Import")
    done = _("The import is done.")
    previews = True

    @cached_property
    def upload(self) -> Upload:
        return get_object_or_404(
            Upload, league=self.league, user=self.user, public_id=self.kwargs["upload"]
        )

    @cached_property
    def book(self) -> Book:
        return open_book(self.upload.name, bytes(self.upload.content), self.answers)

    @cached_property
    def tabs(self) -> Sequence[Tab]:
        """A text file whose encoding is still in doubt has its one tab all the same."""
        try:
            return self.book.tabs
        except Refusal:
            return [Tab(self.upload.name, "", [])]

    @cached_property
    def own_scoring(self) -> Scoring | None:
        if self.upload.scoring:
            return read_scoring(self.upload.scoring)
        return self.book.scoring if self.tabs[0].lines else None

    @cached_property
    def seasons(self) -> dict[str, Season]:
        return {season.public_id: season for season in self.league.seasons.all()}

    def get(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        """Opens on the preview of the likeliest choices."""
        return self.submit(self.make_form(self.initial()))

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        # Before the lock, so that nobody else's write waits for the workbook's reader.
        _read = self.tabs
        return super().post(request, **arguments)

    def initial(self) -> dict[str, Any]:
        chosen = self.seasons.get(self.request.GET.get("season", ""))
        fallback = chosen.name if chosen else PurePath(self.upload.name).stem[: limits.NAME_LENGTH]
        values = {}
        for number, tab in enumerate(self.tabs):
            # "2019 teams" belongs with "2019".
            words = [
                w for w in tab.name.split() if column_named(w) not in (Column.TEAM, Column.DRIVER)
            ]
            own = self.tabs[1:] and _NAMES_A_SEASON.search(tab.name)
            values[f"season_{number}"] = " ".join(words) if own else fallback
            values[f"scoring_{number}"] = "file" if self.own_scoring else ""
        return values

    def prepare(self, form: forms.Form) -> None:
        scorings = [
            ("", gettext("The season's own. For a new one, the sheet's or 10-6-4-3-2-1")),
            *(
                [("file", gettext("The scoring that came with the file"))]
                if self.own_scoring
                else []
            ),
            *PRESET_NAMES.items(),
            (OWN, gettext("Another scale")),
            *(
                (key, gettext("As in %(season)s") % {"season": each})
                for key, each in self.seasons.items()
            ),
        ]
        uses = [
            ("", gettext("Compare them with the results, or keep them if there are none")),
            (TotalsUse.OFFICIAL.value, gettext("Keep them as the official table")),
            (TotalsUse.CARRIED.value, gettext("Carry them in, and add later results to them")),
        ]
        names = fields.Suggesting(
            season.name for season in self.seasons.values() if not season.is_closed
        )
        for number in range(len(self.tabs)):
            rules = rule_fields()
            form.fields |= {
                f"season_{number}": fields.name_field(
                    gettext("Season"),
                    required=False,
                    widget=names,
                    help_text=gettext(
                        "A new name starts a new season. Clear it to leave this out."
                    ),
                ),
                f"scoring_{number}": forms.ChoiceField(
                    label=gettext("Scoring"), choices=scorings, required=False
                ),
                f"points_{number}": rules["points"],
                f"drop_{number}": rules["drop_worst"],
                f"totals_{number}": forms.ChoiceField(
                    label=gettext("The club's own totals"), choices=uses, required=False
                ),
            }
        form.fields["close"] = forms.BooleanField(
            label=gettext("This is finished history: close each season afterwards"), required=False
        )

    def show_form(self, form: forms.Form, *more: Any, **context: Any) -> Any:
        parts = ("season", "scoring", "points", "drop", "totals")
        tabs = [(tab, [form[f"{part}_{n}"] for part in parts]) for n, tab in enumerate(self.tabs)]
        notes = self.book.notes if self.tabs[0].lines else ()
        return super().show_form(form, *more, tabs=tabs, notes=notes, **context)

    def outcome(self, values: dict[str, Any]) -> object:
        destinations = [
            Destination(
                tab=tab,
                season=values[f"season_{number}"],
                scoring=self._scoring(values, number),
                rules_only=values[f"scoring_{number}"] != "file",
                totals_use=TotalsUse(use) if (use := values[f"totals_{number}"]) else None,
            )
            for number, tab in enumerate(self.book.tabs)
            if values[f"season_{number}"]
        ]
        self.imported = import_book(
            league=self.league,
            destinations=destinations,
            close=values["close"],
            answers=self.answers,
            actor=self.actor,
        )
        return self.imported

    def _scoring(self, values: dict[str, Any], number: int) -> Scoring | None:
        choice = values[f"scoring_{number}"]
        if choice == OWN:
            if not values[f"points_{number}"]:
                raise Refusal(
                    "no_scale", gettext_noop("give the points by place, such as 9-6-4-3-2-1.")
                )
            rules = Rules(values[f"points_{number}"], drop_worst=values[f"drop_{number}"])
            return Scoring(rules, rules)
        known = PRESETS | {key: season.scoring for key, season in self.seasons.items()}
        return self.own_scoring if choice == "file" else known.get(choice)

    def next_url(self) -> str:
        return (
            super().next_url()
            if self.imported[1:]
            else season_url("season", self.imported[0].report.season)
        )
