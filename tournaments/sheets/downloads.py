"""The columns that our own results downloads add to a sheet."""

# Each heading, and how the column chooser describes it.
DOWNLOAD_COLUMNS = {"ruling": "Rulings, in a download"}
