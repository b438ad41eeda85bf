from django.urls import path

from clubsite.play.dice import views

app_name = "dice"
urlpatterns = [
    path("link/<slug:secret>/races/<slug:race_id>/dice/", views.own_page, name="own"),
    path("link/<slug:secret>/races/<slug:race_id>/record.json", views.own_record, name="record"),
    path("<league:league>/races/<slug:race_id>/dice/", views.dice_page, name="page"),
]
