from typing import Any

from duellists.careers.handbook import careers, handbook_table
from duellists.management.table_command import TableCommand
from duellists.output.tables import Table


class Command(TableCommand):
    help = "Print the Duellist Handbook."

    def table(self, **options: Any) -> Table:
        return handbook_table(careers())
