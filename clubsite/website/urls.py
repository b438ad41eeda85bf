from django.urls import path

from clubsite.website import views

app_name = "website"
# Without a season, an address follows the current one.
urlpatterns = [
    path("<league:league>/embed/widget.js", views.script, name="script"),
    path("<league:league>/embed/<slug:name>.html", views.frame, name="frame"),
    path("<league:league>/embed/<slug:name>.<slug:suffix>", views.table, name="table"),
    path("<league:league>/<slug:season>/embed/<slug:name>.html", views.frame, name="frame"),
    path(
        "<league:league>/<slug:season>/embed/<slug:name>.<slug:suffix>", views.table, name="table"
    ),
]
