from duellists.clubs import models


class Club(models.Club):
    """So that the desk lists clubs beside duels and championships."""

    class Meta:
        proxy = True
