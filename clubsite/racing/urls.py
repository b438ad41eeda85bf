from django.urls import path

from clubsite.racing import views

app_name = "racing"
urlpatterns = [
    path("<league:league>/races/<slug:race_id>/live/", views.watch, name="watch"),
]
