from django import template

from clubsite.reports.markup import render_report

register = template.Library()
register.filter("report", render_report)
