"""The error that a Blitz programmer is meant to read."""


class BlitzError(Exception):
    """Stops the program with this message, unless a load turns it into a result of 0."""
