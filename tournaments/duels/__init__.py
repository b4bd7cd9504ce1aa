"""Recording a duel: as a sheet, play by play, or at full depth."""
