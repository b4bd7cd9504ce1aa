from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from eventlog import streams, summaries
        from tournaments.championships.projection import CHAMPIONSHIP
        from tournaments.circuits.projection import CIRCUIT
        from tournaments.duels.projection import DUEL
        from tournaments.protests.projection import PROTEST
        from tournaments.rulings.projection import CLUB_DOCKET
        from tournaments.standings.summary import STANDINGS

        # A rebuild goes in this order, and a duel's rows depend on its championship's rulings.
        streams.register(CHAMPIONSHIP, DUEL, CLUB_DOCKET, PROTEST, CIRCUIT)
        summaries.register(STANDINGS)
