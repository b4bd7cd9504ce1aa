"""How each type of event is told, and taken back. There is a file for each subject."""
