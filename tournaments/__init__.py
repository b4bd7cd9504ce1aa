"""Championships, duels, rulings and standings, and the pages that join them to duellists."""
