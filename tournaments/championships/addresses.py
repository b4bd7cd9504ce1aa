"""A championship's address can follow its name, and its duels' addresses then follow too."""

from duellists.models.naming import Slugs
from eventlog import store
from eventlog.operations import Writer
from eventlog.streams import History
from rules_engine.championship.stream import ChampionshipReaddressed, ChampionshipState
from tournaments.duels.addresses import readdress
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL


class NewAddress:
    """Make it before locking, since it finds the `streams` that must be locked as well."""

    def __init__(self, writer: Writer, championship: str, name: str | None) -> None:
        writer.hold_register()
        history = store.load(CHAMPIONSHIP, championship)
        self._writer = writer
        self._slug = Slugs(Championship).take(name or history.state.name, instead_of=history)
        duels = Duel.objects.filter(championship=championship).order_by("opened")
        is_new = self._slug != history.state.slug
        self._duels = list(duels.values_list("id", flat=True)) if is_new else []
        self.streams = [DUEL.stream(id) for id in self._duels]

    def give_to(self, championship: History[ChampionshipState]) -> None:
        if self._slug == championship.state.slug:
            return
        slugs, duels = Slugs(Duel), store.load_many(DUEL, self._duels)
        for id in self._duels:
            readdress(duels[id], self._slug, slugs)
        self._writer.save(championship.add([ChampionshipReaddressed(self._slug)]), *duels.values())
        self._writer.renamed()
