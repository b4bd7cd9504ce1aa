from django import template

from tournaments.careers.handbook.selection import HandbookLine

register = template.Library()
register.filter("duel_log", HandbookLine.duel_log)
