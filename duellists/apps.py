from django.apps import AppConfig


class DuellistsConfig(AppConfig):
    name = "duellists"
    verbose_name = "People"

    def ready(self) -> None:
        from duellists.careers.leaders import BESTS, TALLIES
        from duellists.careers.projection import CHARACTER
        from duellists.careers.ratings import RATINGS
        from duellists.careers.summary import CAREERS
        from duellists.charters.isolation import keep_clubs_apart
        from duellists.clubs.projection import CLUB
        from duellists.roster.projection import DUELLIST
        from eventlog import operations, streams, summaries

        streams.register(CLUB, DUELLIST, CHARACTER)
        summaries.register(CAREERS, TALLIES, RATINGS, BESTS)
        operations.GUARDS.append(keep_clubs_apart)
