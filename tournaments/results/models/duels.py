import msgspec
from django.db import models

from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from rules_engine.championship import planned_settings
from rules_engine.championship.programmes.programme import Programme, Setting
from rules_engine.core.rounds import round_title
from rules_engine.duel.stream import DuelKind, Heading
from rules_engine.duel.variants.ruleset import Ruleset
from tournaments.results.models.championships import Championship


class Duel(Named):
    club = models.ForeignKey(Club, related_name="duels", **LINK)
    # The first unique constraint below indexes this.
    championship = models.ForeignKey(
        Championship, null=True, related_name="duels", db_index=False, **LINK
    )
    round = models.TextField()
    played_on = models.DateField(null=True)
    kind = models.TextField()
    # As on its own heading. `setting` fills the gaps from the programme.
    division = models.TextField(default="")
    arena = models.TextField(default="")
    entrants = models.IntegerField()
    # Set when one duellist alone placed first. `firsts` counts those who did.
    winner = models.ForeignKey(Duellist, null=True, related_name="+", db_index=False, **LINK)
    firsts = models.IntegerField()
    opened = models.BigIntegerField()
    # Empty for a duel that was recorded as a sheet.
    scale_name = models.TextField(default="")
    # Empty for Classic.
    ruleset_json = models.TextField(default="")
    is_open = models.BooleanField(default=False)
    voided_by = models.IntegerField(null=True)
    # For the referee: a play is in doubt, or first place is level.
    flagged = models.BooleanField()
    tied = models.BooleanField()
    # A play disqualifies its duellist, or is grounds for that.
    has_removal = models.BooleanField(default=False)
    identity = KeyField()
    former_identities_json = models.TextField()

    page = "duel"
    is_readdressable = True

    class Meta:
        ordering = ("-opened",)
        indexes = (
            # A search reads the names from this alone.
            models.Index(fields=("opened", "sort_name"), name="duel_by_age"),
            models.Index(fields=("opened",), condition=models.Q(is_open=True), name="open_duels"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=("championship", "identity", "played_on"), name="one_duel_a_name_a_day"
            ),
            models.UniqueConstraint(
                fields=("championship", "identity"),
                condition=models.Q(played_on=None),
                name="one_undated_duel_a_name",
            ),
        )

    @property
    def round_title(self) -> str:
        return round_title(self.round)

    @property
    def planned(self) -> tuple[int, Setting] | None:
        """Its round's number in the programme, and what was set for it there."""
        return planned_settings.planned(self._programme, self.heading)

    @property
    def setting(self) -> Setting:
        """What was planned for it, with the division and arena in which it was fought."""
        played_in = planned_settings.division_and_arena(self._programme, self.heading)
        _, planned = self.planned or (0, Setting())
        return msgspec.structs.replace(planned, division=played_in.division, arena=played_in.arena)

    @property
    def ruleset(self) -> Ruleset:
        return msgspec.json.decode(self.ruleset_json or "{}", type=Ruleset)

    @property
    def house_rules(self) -> str:
        """Its heat's or round's, or else its championship's."""
        _, setting = self.planned or (0, self._programme.setting)
        return setting.house_rules

    @property
    def heading(self) -> Heading:
        kind = DuelKind(self.kind)
        return Heading(self.name, self.round, self.played_on, kind, self.division, self.arena)

    @property
    def _programme(self) -> Programme:
        return self.championship.programme if self.championship else Programme()


class RemovedDuel(models.Model):
    """So that a table as it once stood can still find the duel."""

    id = KeyField(primary_key=True)
    championship = KeyField(null=True, db_index=True)


class MovedDuel(models.Model):
    """A championship that a duel has left. Its past tables still need the duel."""

    duel = KeyField(db_index=True)
    championship = KeyField(db_index=True)
