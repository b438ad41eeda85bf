from django.urls import path

from clubsite.links import calendar, marshal, player
from clubsite.practice.views import Practice
from clubsite.racing import views as racing

app_name = "links"
urlpatterns = [
    path("<slug:secret>/", player.PlayerPage.as_view(), name="player"),
    path("<slug:secret>/calendar.ics", calendar.PlayerCalendar.as_view(), name="calendar"),
    path("<slug:secret>/races/<slug:race_id>/", racing.race, name="race"),
    path("<slug:secret>/practice/", Practice.as_view(), name="practice"),
    path("marshal/<slug:secret>/", marshal.MarshalPage.as_view(), name="marshal"),
    path("marshal/<slug:secret>/laps/", marshal.Laps.as_view(), name="laps"),
]
