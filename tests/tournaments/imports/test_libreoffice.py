"""A download is opened, edited and saved by a real LibreOffice."""

import subprocess
from xml.sax.saxutils import escape

from django.db import transaction

from eventlog.operations import OPERATOR
from tests import support
from tests.conftest import program
from tests.tournaments.imports.files import adds_nothing, bring
from tournaments.rulings.operations import disqualify_from_duel

SEASON = """\
round,date,duel,duellist,team,place,points,shots,hits,died
1,2036-03-14,March 2036,Zoë,1-2,1,12.5,10,5,
1,2036-03-14,March 2036,007,=Reds,2,-0.25,8,2,yes
2,2036-04-05,1/2,007,=Reds,1,3,6,3,
2,2036-04-05,1/2,Zoë,1-2,dnf,,,,
Final,n/a,Closer,"Bo, ""Jr""\",,1,1250,4,4,
Final,n/a,Closer,Zoë,,2,7,9,1,
"""
# Commas, quotation marks, UTF-8, and American English, in which it spots dates as Excel does.
CSV_OPTIONS = "44,34,76,1,,1033,false,true"
FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "ods": "calc8", "csv": "Text - txt - csv (StarCalc)"}
MACRO = """
Function Setting(name, value)
    Dim one As New com.sun.star.beans.PropertyValue
    one.Name = name
    one.Value = value
    Setting = one
End Function

Function Settings(filter, options)
    Settings = Array(Setting("Hidden", True), Setting("FilterName", filter), _
        Setting("FilterOptions", options))
End Function

Function Opened(url, filter, options)
    book = StarDesktop.loadComponentFromURL(url, "_blank", 0, Settings(filter, options))
    sheet = book.Sheets(0)
    sheet.getCellRangeByName("I3").Value = 9
    sheet.getCellRangeByName("C6").String = "Grand Final"
    sheet.getCellRangeByName("C7").String = "Grand Final"
    Opened = book
End Function
"""
FILTERS_IN_BASIC = {
    format: f'"{name}", "{CSV_OPTIONS if format == "csv" else ""}"'
    for format, name in FILTERS.items()
}


def edit_and_save(downloads, folder):
    """Opens each download, makes the macro's edits, and saves it in every format."""
    steps, saved = [], []
    for path in downloads:
        steps.append(f'book = Opened("{path.as_uri()}", {FILTERS_IN_BASIC[path.suffix[1:]]})')
        for format, settings in FILTERS_IN_BASIC.items():
            saved.append(folder / f"from-{path.suffix[1:]}.{format}")
            steps.append(f'book.storeToURL("{saved[-1].as_uri()}", Settings({settings}))')
        steps.append("book.close(True)")
    main = ["Sub Main", "On Error GoTo Done", *steps, "Done:", "StarDesktop.terminate()", "End Sub"]
    run_macro("\n".join([MACRO, *main]), folder / "profile")
    return saved


def run_macro(source, profile):
    office = [program("soffice"), f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    # Its first start makes the profile, with an empty module for the macro to go in.
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=300)
    (profile / "user/basic/Standard/Module1.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
        f'script:language="StarBasic">{escape(source)}</script:module>'
    )
    subprocess.run([*office, "macro:///Standard.Module1.Main"], check=True, timeout=300)


def test_only_the_edited_cells_change(client, db, tmp_path):
    bring(SEASON)
    duel, zoe = support.duel("1/2").id, support.duellist("Zoë").id
    disqualify_from_duel(OPERATOR, duel=duel, duellist=zoe, reason="Why")
    downloads = [tmp_path / f"results.{format}" for format in ("csv", "xlsx")]
    for path in downloads:
        path.write_bytes(client.get(f"/championships/spring/{path.name}").content)
    assert support.csv_rows(downloads[0].read_bytes())[0][8] == "shots"

    saved = edit_and_save(downloads, tmp_path)

    rewritten = support.csv_rows((tmp_path / "from-csv.csv").read_bytes())
    assert (rewritten[2][3], rewritten[3][2] == "1/2") == ("7", False)
    for path in saved:
        with transaction.atomic():
            preview = bring(path.read_bytes())
            assert [(one.duel, one.changes) for one in preview.corrections] == [
                ("March 2036", ["007: shots from 8 to 9"]),
                ("Closer", ["Name from Closer to Grand Final"]),
            ], path.name
            assert (preview.new_duels, preview.new_duellists, preview.rulings) == (0, [], 0)
            assert adds_nothing(path.read_bytes())
            transaction.set_rollback(True)
