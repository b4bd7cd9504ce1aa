"""Reading spreadsheets as people really save them. Nothing here touches the database."""
