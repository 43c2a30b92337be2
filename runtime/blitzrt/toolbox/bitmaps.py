"""FreeImage's pictures, by handle."""

from PIL.Image import Image

from blitzrt.toolbox.table import Table


class Bitmaps(Table[Image]):
    def __init__(self) -> None:
        super().__init__("bitmap")
        self.last_message = ""
