from django.apps import AppConfig
from django.db.models.signals import class_prepared, post_init, pre_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from duellists.accounts import deletion
        from eventlog import operations, streams, summaries
        from tournaments.careers.handbook.ranking import LEADERBOARDS
        from tournaments.careers.identity.deleted_accounts import forget_account
        from tournaments.championships.circuits.projection import CIRCUIT
        from tournaments.duels.seals.projection import SEAL
        from tournaments.garages.projection import CHECK_IN, GARAGE
        from tournaments.imports.projection import IMPORT
        from tournaments.removals.guard import leave_the_removed_alone
        from tournaments.results.projections.championships import CHAMPIONSHIP
        from tournaments.results.projections.duels import DUEL
        from tournaments.results.projections.rulings import CLUB_DOCKET
        from tournaments.results.standings.summary import STANDINGS
        from tournaments.rulings.protests.projection import PROTEST
        from tournaments.sponsors.contracts.projection import CONTRACT
        from tournaments.sponsors.projection import SPONSOR

        streams.register(CHAMPIONSHIP, DUEL, CLUB_DOCKET, PROTEST, CIRCUIT)
        streams.register(SPONSOR, CONTRACT, GARAGE, CHECK_IN, SEAL, IMPORT)
        summaries.register(STANDINGS, LEADERBOARDS)
        operations.GUARDS.append(leave_the_removed_alone)
        deletion.LEFTOVERS.append(forget_account)
        _screen_hidden_names()


def _screen_hidden_names() -> None:
    from eventlog import showing
    from tournaments.careers.identity import columns, screen
    from tournaments.careers.identity.lookups import AsShown, BySlug

    for model in columns.screened_models():
        post_init.connect(screen.screen_row, model)
        pre_save.connect(screen.unscreen_row, model)
        for field in columns.filtered_fields(model):
            field.register_lookup(AsShown)
    for model in columns.addressed_models():
        model._meta.get_field("slug").register_lookup(BySlug)
    post_init.connect(screen.screen_duellist, "duellists.Duellist")
    class_prepared.connect(screen.screen_proxy)
    showing.FOR_REPORTS.append(lambda: screen.NameScreen(for_operator=True))
    showing.RESTORERS.append(screen.restore_event)
