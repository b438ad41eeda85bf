from django.urls import path

from clubsite.links import calendar, marshal, player

app_name = "links"
urlpatterns = [
    path("<slug:secret>/", player.PlayerPage.as_view(), name="player"),
    path("<slug:secret>/calendar.ics", calendar.PlayerCalendar.as_view(), name="calendar"),
    path("marshal/<slug:secret>/", marshal.MarshalPage.as_view(), name="marshal"),
    path("marshal/<slug:secret>/laps/", marshal.Laps.as_view(), name="laps"),
]
