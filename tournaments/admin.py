from django.contrib import admin

from tournaments.models import Championship, Duel, Ruling
from tournaments.rulings.admin import ChampionshipAdmin, DuelAdmin, RulingAdmin

admin.site.register(Championship, ChampionshipAdmin)
admin.site.register(Duel, DuelAdmin)
admin.site.register(Ruling, RulingAdmin)
