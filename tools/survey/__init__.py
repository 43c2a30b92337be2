"""Checks, builds or runs every Blitz program under a folder. See docs/survey.md."""
