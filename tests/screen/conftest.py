import textwrap

import numpy as np
import pytest

DUMP = """
Function Dump(buffer, width, height)
    LockBuffer buffer
    For y = 0 To height - 1 : For x = 0 To width - 1
        WriteInt dump_file, ReadPixelFast(x, y, buffer)
    Next : Next
    UnlockBuffer buffer
End Function
"""


@pytest.fixture
def draw(blitz):
    """Draws scenes, each on a black screen with a white pen, and returns them as 0xRRGGBB."""

    def draw(*scenes, size=(32, 24), set_up="", **options):
        width, height = size
        source = [
            f"Graphics {width}, {height}, 0, 2",
            'Global dump_file = WriteFile("dump")',
            textwrap.dedent(set_up),
        ]
        for scene in scenes:
            source += [
                "SetBuffer BackBuffer() : ClsColor 0, 0, 0 : Cls : Color 255, 255, 255",
                textwrap.dedent(scene),
                f"Dump BackBuffer(), {width}, {height}",
            ]
        blitz.lines("\n".join([*source, "CloseFile dump_file", DUMP]), **options)
        pixels = np.fromfile(blitz.folder / "dump", np.uint32).reshape(-1, height, width)
        assert (pixels >> 24 == 255).all()
        return pixels & 0xFFFFFF

    return draw
