"""The public pages that span subjects: home, clubs, profiles and search."""
