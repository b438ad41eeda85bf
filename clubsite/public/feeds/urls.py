from django.urls import path

from clubsite.public.feeds import views

app_name = "feeds"
urlpatterns = [
    path("<league:league>/feeds/results.atom", views.results, name="results"),
    path("<league:league>/feeds/calendar.ics", views.league_calendar, name="league_calendar"),
    path(
        "<league:league>/feeds/<slug:season>/calendar.ics", views.season_calendar, name="calendar"
    ),
]
