from django.urls import include, path

from clubsite.public.records import head_to_head, pages
from league.careers.history import Role

_league = [
    path("records/", pages.hall_page, name="hall"),
    *(path(f"records/{role}s/", pages.table_page, {"role": role}, f"{role}s") for role in Role),
    path("records/head-to-head/", head_to_head.head_to_head_page, name="head_to_head"),
    path("players/<slug:public_id>/", pages.player_page, name="player"),
]

app_name = "records"
urlpatterns = [path("<league:league>/", include(_league))]
