from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from eventlog import streams, summaries
        from tournaments.championships.projection import CHAMPIONSHIP
        from tournaments.duels.projection import DUEL
        from tournaments.standings.summary import STANDINGS

        streams.register(CHAMPIONSHIP, DUEL)
        summaries.register(STANDINGS)
