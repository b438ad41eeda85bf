"""The first page of an import, which takes the file."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.service_forms import UploadFormView
from clubsite.ui import fields
from league import limits
from league.models import Upload
from league.names import tidy
from league.scoring.document import write_scoring
from league.services.importing.answers import with_remembered
from league.sheets.books import open_book
from league.sheets.files.text import WINDOWS, encoding_of
from league.sheets.scoring_file import read_scoring_file
from league.words import Refusal, gettext_noop


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "A spreadsheet, text or a saved web page, up to 10 MB. It may hold several seasons."
        ),
    )
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=fields.lines(7, _("round, driver, position\n1, Ana, 1\n1, Bo, DNF")),
    )
    scoring = forms.FileField(label=_("A scoring file, if you have one"), required=False)


class ChooseFileView(UploadFormView):
    title = _("Import results")
    intro = _(
        "Bring the club's table as it stands. Nothing is saved until you have seen how it was read."
    )
    form_class = FileForm
    button = _("Continue")

    def perform(self, values: dict[str, Any]) -> None:
        file, rules = values["file"], values["scoring"]
        if bool(file) == bool(values["pasted"].strip()):
            template = gettext_noop("choose a file, or paste the results, but not both.")
            raise Refusal("one_source", template)
        name = tidy(file.name) if file else gettext("Pasted results")
        content = file.read(limits.FILE_BYTES + 1) if file else values["pasted"].encode()
        scoring = rules and read_scoring_file(tidy(rules.name), rules.read(limits.FILE_BYTES + 1))
        # Opened here too, so that an unreadable file is refused where another can be chosen.
        try:
            open_book(name, content, with_remembered(self.league, {}))
        except Refusal as refusal:
            # The review has a menu of other encodings.
            if refusal.code != "not_text" or encoding_of(content) != WINDOWS:
                raise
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
