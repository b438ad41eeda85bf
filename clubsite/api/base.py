"""What the API's views share: paging, access and cache headers."""

from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from clubsite.lookups import revalidate_always, visible_league, visible_season
from league import limits
from league.models import League, Season

M = TypeVar("M", bound=Model)


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = limits.PAGE_ITEMS

    def get_page_size(self, request: Request) -> int | None:
        asked = request.query_params.get("page_size") or str(self.page_size)
        if not (asked.isdecimal() and len(asked) < 10 and 1 <= int(asked) <= limits.PAGE_ITEMS):
            text = _("A page holds from 1 to %(limit)s items.") % {"limit": limits.PAGE_ITEMS}
            raise ValidationError({"page_size": [text]})
        return int(asked)


class ReadView(GenericAPIView[M]):
    """`queryset` only names the model for the schema. `visible` says which rows there are."""

    pagination_class: type[Pages] | None = Pages
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    @cached_property
    def league(self) -> League:
        return visible_league(self.request.user, self.kwargs["league"])

    @cached_property
    def season(self) -> Season:
        return visible_season(self.request.user, self.kwargs["league"], self.kwargs["season"])

    def visible(self) -> QuerySet[M]:
        raise NotImplementedError

    def get_queryset(self) -> QuerySet[M]:
        return (
            super().get_queryset() if getattr(self, "swagger_fake_view", False) else self.visible()
        )

    def perform_authentication(self, request: Request) -> None:
        """Left until something asks who it is."""

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        revalidate_always(request, response)
        return super().finalize_response(request, response, *args, **kwargs)
