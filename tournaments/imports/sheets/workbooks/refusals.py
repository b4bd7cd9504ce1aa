"""Why a workbook was not read, and what to do about it."""

from rules_engine.core.errors import Refused


def damaged() -> Refused:
    return Refused(
        "This workbook is damaged. Download it again, or open it in a spreadsheet and save it "
        "as .xlsx or CSV."
    )


def locked() -> Refused:
    return Refused("This workbook is password-protected. Save a copy with no password.")


def not_a_spreadsheet(what: str) -> Refused:
    return Refused(
        f"This is {what}, not a spreadsheet. Choose an .xlsx, .ods, .xls or CSV file, or paste "
        "the results as text."
    )


def too_much(what: str) -> Refused:
    return Refused(f"This workbook has {what}. Save the sheet alone, as CSV.", "file")
