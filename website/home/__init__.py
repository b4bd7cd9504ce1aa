"""The public pages that span subjects: home, clubs, championships and search."""
