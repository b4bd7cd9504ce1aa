from django.apps import AppConfig


class DuellistsConfig(AppConfig):
    name = "duellists"
    verbose_name = "People"

    def ready(self) -> None:
        from duellists.careers.projection import CHARACTER
        from duellists.careers.ratings import RATINGS
        from duellists.careers.records import BESTS
        from duellists.careers.summary import CAREERS
        from duellists.careers.tallies import TALLIES
        from duellists.charters.isolation import keep_clubs_apart
        from duellists.clubs.projection import CLUB
        from duellists.roster.projection import DUELLIST
        from eventlog import operations, streams, summaries

        streams.register(CLUB, DUELLIST, CHARACTER)
        summaries.register(CAREERS, TALLIES, RATINGS, BESTS)
        operations.GUARDS.append(keep_clubs_apart)
