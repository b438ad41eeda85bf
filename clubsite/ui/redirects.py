"""Responses to forms that a script sends, so that it can stay on the page if they fail."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect


def leave_redirect_to_script(request: HttpRequest, response: HttpResponseBase) -> None:
    """Turn a redirect into a 204 with the same Location, if the form came from the script.

    `fetch` would follow it unseen, and so use up the message that the next page is to show.
    """
    if "Pitboard-Fetch" in request.headers and isinstance(response, HttpResponseRedirect):
        response.status_code = HTTPStatus.NO_CONTENT
