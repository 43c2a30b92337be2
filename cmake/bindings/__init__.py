"""Writes what include/ declares in the other languages of the project."""
