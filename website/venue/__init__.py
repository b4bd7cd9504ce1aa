"""For the venue and afterwards: where to sit, things to print, feeds and charts."""
