"""The tables of championships, duels, rulings and standings, and how they are worked out."""
