"""Where headings alone do not say what a results sheet's columns hold, its cells may."""
