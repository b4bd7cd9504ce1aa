from duellists.models import clubs


class Club(clubs.Club):
    """So that the desk lists clubs beside duels and championships."""

    class Meta:
        proxy = True
        # The admin site groups its lists, and makes their addresses, by this label.
        app_label = "tournaments"
