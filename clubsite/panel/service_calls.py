"""How every part of the panel calls a service, and shows its refusal."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django import forms
from django.db import transaction

from clubsite.ui.sentences import sentence
from league.words import Refusal


def call_service(
    perform: Callable[[], object], within: AbstractContextManager[object] | None = None
) -> Refusal | None:
    """Do all of the work or none, and return any refusal. `within` may be a dry run."""
    try:
        with within or transaction.atomic():
            perform()
    except Refusal as refusal:
        return refusal
    return None


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(None, sentence(refusal.message))
