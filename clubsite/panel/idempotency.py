"""Keeps a form that is sent again, because its response was lost, from being acted on twice."""

import hashlib
from collections.abc import Callable

from django.contrib import messages
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

# The session's list of the latest forms processed: each one's key, its digest and where it led.
_PROCESSED = "forms_taken"
_REMEMBERED = 10
_KEY_LENGTH = 64

Responder = Callable[[], HttpResponse]


def run_once(
    request: HttpRequest, act: Responder, show_again: Responder | None = None
) -> HttpResponse:
    """Call `act`, unless a form with this Idempotency-Key has been processed already.

    A redirect from `act` means that the form was processed. If it was edited before it was sent
    again, `show_again` responds, with a warning.
    """
    key = request.headers.get("Idempotency-Key", "")[:_KEY_LENGTH]
    if not key:
        return act()
    with transaction.atomic():
        # Locked and read afresh, since the first sending may still be at work.
        stored = Session.objects.select_for_update().filter(pk=request.session.session_key).first()
        processed = stored.get_decoded().get(_PROCESSED, []) if stored else []
        for earlier, digest, url in processed:
            if earlier == key:
                return _repeat(request, url, None if digest == _digest(request) else show_again)
        response = act()
        if isinstance(response, HttpResponseRedirect):
            request.session[_PROCESSED] = [*processed, [key, _digest(request), response.url]][
                -_REMEMBERED:
            ]
            request.session.save()
        return response


def _repeat(request: HttpRequest, url: str, show_edited: Responder | None) -> HttpResponse:
    if show_edited:
        words = _(
            "This did arrive the first time, and was saved as it was then. Your changes since "
            "were not. Sending it now is a second, separate save."
        )
        messages.warning(request, words)
        return show_edited()
    messages.success(request, _("This did arrive the first time, and was saved once."))
    return HttpResponseRedirect(url)


def _digest(request: HttpRequest) -> str:
    sent = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = sorted(
        (name, file.name, file.size) for name, chosen in request.FILES.lists() for file in chosen
    )
    return hashlib.sha256(repr((sent, files)).encode(errors="replace")).hexdigest()[:16]
