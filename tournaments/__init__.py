"""Championships, duels, rulings and standings: operations, projections and queries."""
