from django.urls import path

from clubsite.public.titles import views

app_name = "titles"
urlpatterns = [
    path("<league:league>/<slug:season>/title-race/", views.race_page, name="race"),
    path("<league:league>/<slug:season>/what-if/", views.what_if_page, name="what_if"),
]
