from django import template

from tournaments.careers.handbook.selection import Line

register = template.Library()
register.filter("duel_log", Line.duel_log)
