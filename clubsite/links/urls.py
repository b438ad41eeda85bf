from django.urls import path

from clubsite.links import marshal, player

app_name = "links"
urlpatterns = [
    path("<slug:secret>/", player.PlayerPage.as_view(), name="player"),
    path("marshal/<slug:secret>/", marshal.MarshalPage.as_view(), name="marshal"),
    path("marshal/<slug:secret>/laps/", marshal.Laps.as_view(), name="laps"),
]
