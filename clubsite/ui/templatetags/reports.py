from django import template

from clubsite.ui.markup import render_report

register = template.Library()
register.filter("report", render_report)
