import os

import pytest

from harness import read_picture

IMAGE = """
    image = CreateImage(1024, 1024)
    Function Paint(image, red)
        SetBuffer ImageBuffer(image) : ClsColor red, 0, 0 : Cls
    End Function
"""


def red_of(path):
    return read_picture(path)[-1, -1, 0]


@pytest.mark.parametrize(
    "ending", ["", "End", 'RuntimeError "enough"', "DrawImage 5, 0, 0", "Flip"]
)
def test_every_exit_waits_for_saves_of_the_pixels_as_they_were(blitz, ending):
    source = f"""
        Graphics 8, 8, 0, 2
        {IMAGE}
        For red = 1 To 6 : Paint(image, red) : SaveImage image, red + ".png" : Next
        FreeImage image : ChangeDir "userlibs"
        {ending}
    """
    blitz.run(source, async_save=1, frames=1)
    assert [red_of(blitz.folder / f"{red}.png") for red in range(1, 7)] == [1, 2, 3, 4, 5, 6]


def test_the_last_save_to_a_file_wins(blitz):
    source = """
        AsyncSaving True
        For red = 1 To 4 : Paint(image, red) : SaveImage image, "a.png", 0, "compression=9" : Next
        AsyncSaving False : Paint(image, 5) : SaveImage image, "A.PNG", 0, "compression=0"
    """
    blitz.lines(IMAGE + source)
    assert red_of(blitz.folder / "a.png") == 5
    assert not (blitz.folder / "A.PNG").exists()


def test_saves_are_counted(blitz):
    os.mkfifo(blitz.folder / "pipe.bmp")  # a save to it lasts until it is read
    source = """
        image = CreateImage(4, 4)
        Print SaveImage(image, "nowhere/a.png") + " " + SavesFailed()
        AsyncSaving True
        Print SaveImage(image, "a.avif") + SaveBuffer(7, "a.png")
        Print SaveImage(image, "nowhere/a.png")
        Repeat : Delay 1 : Until SavesPending() = 0
        Print SaveImage(image, "pipe.bmp") + " " + SavesPending()
        OpenPipe "pipe.bmp"
        Repeat : Delay 1 : Until SavesPending() = 0
        Print SavesFailed()
    """
    assert blitz.lines(source) == ["0 0", "0", "1", "1 1", "1"]


def test_a_debug_build_saves_in_the_call(blitz):
    source = (
        'AsyncSaving True : Print SaveImage(CreateImage(4, 4), "nowhere/a.png") + SavesFailed()'
    )
    assert blitz.lines(source, debug=True) == ["0"]


def test_a_command_that_names_the_file_waits_for_its_save(blitz):
    source = """
        Graphics 64, 64, 0, 2 : image = CreateImage(1500, 1500)
        SaveImage image, "Shot.png" : Print ImageWidth(LoadImage("SHOT.PNG"))
        SaveImage image, "gone.png" : DeleteFile "gone.png" : Print SavesPending()
    """
    assert blitz.lines(source, async_save=1) == ["1500", "0"]
    assert not (blitz.folder / "gone.png").exists()
