import pytest

from movies.test_movies import write_gif, write_video
from stand_ins.declaring import declare

DECLS = """
    .lib "BlitzMovie.dll"
    Open%(file$) : "_BLITZMOVIE_Open@4"
    OpenD3D%(file$, device, ddraw) : "_BLITZMOVIE_OpenD3D@12"
    OpenToImage%(file$, image, loops) : "_BLITZMOVIE_OpenDecodeToImage@12"
    OpenToTexture%(file$, texture, loops) : "_BLITZMOVIE_OpenDecodeToTexture@12"
    Close() : "_BLITZMOVIE_Close@0"
    GetWidth%() : "_BLITZMOVIE_GetWidth@0"
    GetHeight%() : "_BLITZMOVIE_GetHeight@0"
    Play%() : "_BLITZMOVIE_Play@0"
    Pause%() : "_BLITZMOVIE_Stop@0"
    IsPlaying%() : "_BLITZMOVIE_IsPlaying@0"
    Draw%(x, y, width, height) : "_BLITZMOVIE_DrawD3D@16"
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    declare(tmp_path, DECLS)


def test_frames_arrive_in_an_image_by_themselves(blitz):
    write_video(blitz.folder / "a.avi")
    source = """
        Graphics 64, 48
        Print Open("none.avi") + " " + GetWidth() + Play()
        Print Open("A.avi") + " " + GetWidth() + " " + GetHeight() : Close
        image = CreateImage(64, 48) : OpenToImage "a.avi", image, False
        Delay 500 : Flip : Print ReadPixel(9, 9, ImageBuffer(image)) And $FFFFFF
        Play
        Repeat
            seen = ReadPixel(9, 9, ImageBuffer(image)) And $808080
            If seen <> last_seen Then Print Hex(seen) : last_seen = seen
            Flip : Delay 5
        Until seen = $80
        FreeImage image
        While IsPlaying() : Flip : Delay 5 : Wend
    """
    assert blitz.lines(source) == ["0 00", "1 64 48", "0", "00800000", "00008000", "00000080"]


def test_it_loops_in_a_texture_and_is_held_and_drawn_on_the_screen(blitz):
    write_gif(blitz.folder / "a.gif", duration=[100, 100, 100])
    write_gif(blitz.folder / "slow.gif", duration=[500, 60000, 100])
    source = """
        Graphics3D 32, 32 : SetBuffer BackBuffer() : texture = CreateTexture(16, 16)
        OpenToTexture "a.gif", texture, True : Play
        Repeat : Flip : Until (ReadPixel(1, 1, TextureBuffer(texture)) And $FFFFFF) = $FF
        Repeat : Flip : Until (ReadPixel(1, 1, TextureBuffer(texture)) And $FFFFFF) = $FF0000

        OpenD3D "slow.gif", 0, 0 : Play : Pause : Delay 600
        Draw 0, 0, 8, 8 : If IsPlaying() Then End
        Play : Draw 8, 0, 8, 8 : Delay 600 : Draw 16, 0, 8, 32 : Flip
    """
    picture = blitz.picture(source)
    assert picture[4, 4::8].tolist() == [[255, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 0]]
    assert picture[31, 20].tolist() == [0, 255, 0]
