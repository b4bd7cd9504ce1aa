"""What each column holds, going by its heading or by the user's word."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.text import and_list, is_printable
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import is_date
from tournaments.imports.sheets.headings import IGNORE, Certainty, Vocabulary, outline
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.tabs import Column, Tab

_FITS: dict[str, Callable[[str], object]] = {
    "place": column_clues.is_place,
    "status": cells.outcome,
    "points": column_clues.is_result,
    "date": is_date,
    **dict.fromkeys(("kills", "mobility_kills", "firepower_kills", "duels"), column_clues.is_count),
    **dict.fromkeys(("total", "wins"), column_clues.is_number),
}
# These headings are too general to be trusted, though they are their fields' own names.
_LOOSE_NAMES = {"vehicle", "gate", "club", "mobility_kills", "firepower_kills", "duels", "wins"}
# Where two loose headings claim any other field, the first has it.
_WORTH_ASKING = {"duellist", "place", "points"}


def name_columns(tab: Tab, vocabulary: Vocabulary, choices: Mapping[str, str]) -> None:
    """`choices` are by a column's key, in lower case."""
    for before, column in zip([None, *tab.columns], tab.columns, strict=False):
        column.field, column.claim = vocabulary.meaning(column.heading)
        if column.field in _LOOSE_NAMES:
            column.claim = Certainty.LOOSE
        if column.claim is Certainty.LOOSE and column.field != IGNORE and not fits(column):
            column.field, column.claim = "", Certainty.NONE
        if before and _is_merged_with(column, before):
            column.field = IGNORE
        if chosen := choices.get(column.key.casefold()):
            column.field, column.chosen = chosen, True


def fits(column: Column) -> bool:
    """Whether its cells are what its field holds. A stray one is reported when it is read."""
    values = [text for text in column.values if not cells.is_error(text)]
    if not values:
        return bool(column.values)
    if column.field in _FITS:
        return column_clues.mostly(_FITS[column.field], values)
    return all(len(text) <= limits.NAME_LENGTH and is_printable(text) for text in values)


def _is_merged_with(column: Column, before: Column) -> bool:
    same_heading = column.heading and column.heading == before.heading
    return bool(same_heading) and (column.texts == before.texts or not column.values)


def users_choices(
    tabs: Sequence[Tab], vocabulary: Vocabulary, interview: Interview
) -> dict[str, str]:
    """What the user says now, over what the club last said of the same headings."""
    keys = {column.key.casefold(): column.key for tab in tabs for column in tab.columns}
    choices = dict(interview.recall(keys.keys()))
    for heading, said in interview.options.columns.items():
        if (key := cells.text(heading).casefold()) not in keys:
            seen = ", ".join(map(cells.quoted, list(keys.values())[:20]))
            raise Refused(f"No column is headed {cells.quoted(heading)}. The headings are {seen}.")
        choices[key] = _field_called(said, vocabulary)
    return {key: field for key, field in choices.items() if field in vocabulary.fields}


def _field_called(said: str, vocabulary: Vocabulary) -> str:
    by_name = {outline(name): name for name in vocabulary.fields} | {"": IGNORE}
    if field := by_name.get(outline(said)) or vocabulary.field(said):
        return field
    fields = ", ".join(vocabulary.fields)
    raise Refused(f"{cells.quoted(said)} is not something that a column can hold. Use: {fields}.")


def settle_rivals(
    tab: Tab, vocabulary: Vocabulary, interview: Interview, fields: Container[str]
) -> None:
    """Leaves one column for each of these fields, asking where two have an equal claim."""
    for field in dict.fromkeys(column.field for column in tab.columns if column.field in fields):
        rivals = tab.holding(field)
        best = _strongest(rivals)
        if len(best) > 1 and (best[0].claim > Certainty.LOOSE or field in _WORTH_ASKING):
            label = vocabulary.fields[field].label.lower()
            names = and_list([cells.quoted(column.key) for column in best])
            if best[0].chosen:
                raise Refused(f"{names} cannot both hold the {label}. Choose one of them.")
            interview.ask_of_columns(
                f"{names} could each be the {label}. Which is?",
                {(column.key, field): described(column) for column in best},
            )
        for column in rivals:
            if column is not best[0]:
                column.field = IGNORE
                if column not in best:
                    note = f"{cells.quoted(column.key)} was ignored: there is a {field} column."
                    tab.notes.append(f"The column {note}")


def _strongest(rivals: list[Column]) -> list[Column]:
    if len(rivals) == 1:
        return rivals

    def strength(column: Column) -> tuple[bool, bool, Certainty, bool]:
        return column.chosen, bool(column.values), column.claim, fits(column)

    top = max(map(strength, rivals))
    best = [column for column in rivals if strength(column) == top]
    return best[:1] if all(column.texts == best[0].texts for column in best) else best


def described(column: Column) -> str:
    """For a question: “Player”, which has Mona, Dutch, …"""
    first = ", ".join(value[:30] for value in column.values[:3])
    return f"{cells.quoted(column.key)}, which has {first}{', …' if column.values[3:] else ''}"


def unknown_notes(tab: Tab) -> Iterator[str]:
    unknown = [cells.quoted(column.key) for column in tab.unknown() if column.heading]
    if len(unknown) == 1:
        yield f"The column {unknown[0]} is not one we know, and was ignored."
    elif unknown:
        yield f"The columns {and_list(unknown, most=8)} are not ones we know, and were ignored."
