"""What the Python side of one running program consists of."""

from contextlib import ExitStack


class Host:
    """Each part is imported and made when a command first needs it, to keep start-up short."""

    def __init__(self) -> None:
        self.on_exit = ExitStack()
        """Unwound when the program ends, in whatever way."""
