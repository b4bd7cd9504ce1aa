from django.apps import AppConfig
from django.db.models.signals import post_init, pre_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from duellists.accounts import deletion
        from duellists.clubs.projection import CLUB
        from duellists.roster.projection import DUELLIST
        from eventlog import streams, summaries
        from tournaments.championships.projection import CHAMPIONSHIP
        from tournaments.circuits.projection import CIRCUIT
        from tournaments.contracts.projection import CONTRACT
        from tournaments.duels.projection import DUEL
        from tournaments.garages.projection import CHECK_IN, GARAGE
        from tournaments.handbook.stored import BOARDS
        from tournaments.identity.leftovers import forget_account
        from tournaments.protests.projection import PROTEST
        from tournaments.rulings.projection import CLUB_DOCKET
        from tournaments.seals.projection import SEAL
        from tournaments.sponsors.projection import SPONSOR
        from tournaments.standings.summary import STANDINGS

        # A rebuild goes in this order, and a duel's rows depend on the first three.
        streams.register(CLUB, DUELLIST, CHAMPIONSHIP)
        streams.register(DUEL, CLUB_DOCKET, PROTEST, CIRCUIT, SPONSOR, CONTRACT)
        streams.register(GARAGE, CHECK_IN, SEAL)
        summaries.register(STANDINGS, BOARDS)
        deletion.LEFTOVERS.append(forget_account)
        _screen_hidden_names()


def _screen_hidden_names() -> None:
    from eventlog import showing
    from tournaments.identity import columns, screen
    from tournaments.identity.lookups import AsShown, BySlug

    for model in columns.screened_models():
        post_init.connect(screen.screen_row, model)
        pre_save.connect(screen.unscreen_row, model)
        for field in columns.filtered_fields(model):
            field.register_lookup(AsShown)
    for model in columns.addressed_models():
        model._meta.get_field("slug").register_lookup(BySlug)
    showing.FOR_REPORTS.append(lambda: screen.NameScreen(for_operator=True))
    showing.RESTORERS.append(screen.restore_event)
