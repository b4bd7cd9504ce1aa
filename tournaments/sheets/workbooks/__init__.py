"""Workbooks. Each format has a reader, which pours its rows into a `worksheets.Workbook`.

XLSX and ODS are zipped XML, and are read here as a stream, in one pass that also keeps the limits.
No library gives all that an import must know. python-calamine reads an error as an empty cell,
tells nothing of hidden rows, and makes room for every cell up to the farthest. openpyxl tells of
merged and hidden cells only when it holds the whole workbook, and its warnings cannot be caught
for one thread alone. It does lend its knowledge of dates. XLS is binary, and is left to xlrd.
"""

from tournaments.sheets.grids import too_many_rows as too_many_rows
