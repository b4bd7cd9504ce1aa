"""The ways that clubs lay out their results. Each turns a tab's rows into records."""
