"""Result lines, and the Handbook figures worked out from them."""
