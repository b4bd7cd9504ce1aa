"""Result sheets that players send in, for an organizer to confirm."""
