"""How every part of the panel calls a service, and shows its refusal."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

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


@contextmanager
def flash_refusal(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into an error message on the next page, and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, sentence(refusal.message))
