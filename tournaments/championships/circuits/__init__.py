"""Circuits: duellists and clubs ranked over several championships."""
