"""Images against numpy and Pillow."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

GREY = 0x404040
ON_GREY = "ClsColor 64, 64, 64 : Cls : "


def make_sprite(width, height, seed=1):
    random = np.random.default_rng(seed)
    return random.integers(1, 1 << 24, (height, width)) * (random.random((height, width)) < 0.6)


def as_rgb(pixels):
    return (pixels[..., None] >> [16, 8, 0] & 255).astype(np.uint8)


def creating(name, pixels):
    """Return the statements that make an image."""
    height, width = pixels.shape
    writes = (
        f"WritePixel {x}, {y}, {pixel}, ImageBuffer({name})"
        for (y, x), pixel in np.ndenumerate(pixels)
        if pixel
    )
    return "\n".join([f"{name} = CreateImage({width}, {height})", *writes, ""])


def placed(pixels, x, y, mask=0, ground=GREY):
    screen = np.full((24 + 80, 32 + 80), ground)
    height, width = pixels.shape
    screen[40 + y : 40 + y + height, 40 + x : 40 + x + width] = np.where(
        pixels == mask, ground, pixels
    )
    return screen[40:-40, 40:-40]


SPRITE = make_sprite(19, 7)


def test_drawing_at_every_clipped_width(draw):
    places = [(x, 2 * x - 9) for x in range(-20, 0, 3) if x > -15] + [(x, x - 8) for x in range(33)]
    scenes = (f"{ON_GREY}DrawImage sprite, {x}, {y}" for x, y in places)
    pictures = draw(*scenes, set_up=creating("sprite", SPRITE))
    for picture, place in zip(pictures, places, strict=True):
        assert_array_equal(picture, placed(SPRITE, *place))


def test_blocks_parts_masks_and_handles(draw):
    colour = SPRITE.max()
    block, part, block_part, handled, masked, centred, copied = draw(
        ON_GREY + "DrawBlock sprite, 20, -2",
        ON_GREY + "DrawImageRect sprite, 5, 5, 10, -2, 30, 6",
        ON_GREY + "DrawBlockRect sprite, 5, 5, 2, 1, 4, 3",
        ON_GREY + "HandleImage sprite, 3, -4 : Origin 2, 1 : DrawImage sprite, 5, 5",
        ON_GREY + f"MaskImage sprite, 0, 0, {colour} : DrawImage sprite, 5, 5",
        ON_GREY + "MidHandle sprite : DrawImage sprite, 16, 12",
        ON_GREY + "copy = CopyImage(sprite) : FreeImage sprite : DrawImage copy, 16, 12",
        set_up=creating("sprite", SPRITE),
    )
    assert_array_equal(block, placed(SPRITE, 20, -2, mask=None))
    assert_array_equal(part, placed(SPRITE[:4, 10:], 5, 7))
    assert_array_equal(block_part, placed(SPRITE[1:4, 2:6], 5, 5, mask=None))
    assert_array_equal(handled, placed(SPRITE, 4, 10))
    assert_array_equal(masked, placed(SPRITE, 2, 9, mask=colour))
    assert_array_equal(centred, placed(SPRITE, 7, 9, mask=colour))
    assert_array_equal(copied, centred)


def test_handles_are_read_back(blitz):
    assert blitz.lines("""
        image = CreateImage(19, 7) : MidHandle image
        Print ImageXHandle(image) + " " + ImageYHandle(image)
        HandleImage image, -2, 40 : Print ImageXHandle(image) + " " + ImageYHandle(image)
    """) == ["9 3", "-2 40"]


def test_tiles(draw):
    block, masked = draw(
        "TileBlock sprite, -100, 45",
        ON_GREY + "Viewport 5, 3, 20, 10 : Origin 1, 1 : MidHandle sprite : TileImage sprite, 2, 0",
        set_up=creating("sprite", SPRITE),
    )
    y, x = np.mgrid[:24, :32]
    assert_array_equal(block, SPRITE[(y - 45) % 7, (x + 100) % 19])
    tiles = SPRITE[(y + 2) % 7, (x + 6) % 19]
    assert_array_equal(masked, placed(tiles[3:13, 5:25], 5, 3))


def test_grabbing_and_drawing_onto_itself(draw):
    grabbed, smeared = draw(
        """
        DrawBlock sprite, 4, 4
        AutoMidHandle True : piece = CreateImage(6, 4, 2)
        Origin 1, 1 : GrabImage piece, 9, 7, 1
        Cls : Origin 0, 0 : DrawBlock piece, 3, 2, 1
        """,
        """
        SetBuffer ImageBuffer(sprite) : DrawImage sprite, 1, 1
        SetBuffer BackBuffer() : DrawBlock sprite, 0, 0
        """,
        set_up=creating("sprite", SPRITE),
    )
    assert_array_equal(grabbed, placed(SPRITE[2:6, 3:9], 0, 0, ground=0))
    shifted = np.pad(SPRITE, ((1, 0), (1, 0)))[:-1, :-1]
    assert_array_equal(smeared[:7, :19], np.where(shifted, shifted, SPRITE))


def test_unfiltered_transforms(draw):
    def scene(command):
        return f"{ON_GREY}copy = CopyImage(sprite) : {command} : DrawImage copy, 10, 10"

    doubled, resized, mirrored, turned, transposed = draw(
        scene("ScaleImage copy, 2, 3"),
        scene("ResizeImage copy, 38, 21"),
        scene("ScaleImage copy, -1, 1"),
        scene("RotateImage copy, 90"),
        scene("TFormImage copy, 0, 1, 1, 0"),
        set_up="TFormFilter False\n" + creating("sprite", SPRITE),
    )
    assert_array_equal(doubled, placed(SPRITE.repeat(3, 0).repeat(2, 1), 10, 10))
    assert_array_equal(resized, doubled)
    assert_array_equal(mirrored, placed(SPRITE[:, ::-1], -9, 10))
    assert_array_equal(turned, placed(np.rot90(SPRITE, -1), 3, 10))
    assert_array_equal(transposed, placed(SPRITE.T, 10, 10))


def test_filtering_is_bilinear_and_fades_into_the_mask(draw):
    sprite = make_sprite(8, 6)
    (picture,) = draw(
        "ScaleImage sprite, 4, 4 : DrawBlock sprite, 0, 0", set_up=creating("sprite", sprite)
    )
    bordered = Image.fromarray(as_rgb(np.pad(sprite, 1)))
    expected = np.asarray(bordered.resize((40, 32), Image.Resampling.BILINEAR))[4:-4, 4:-4]
    assert np.abs(as_rgb(picture).astype(int) - expected).max() <= 1


def test_collisions(blitz):
    a, b = (make_sprite(*size) * (make_sprite(*size, 5) % 4 == 1) for size in ((19, 7), (5, 4)))
    lines = blitz.lines(
        creating("a", a)
        + creating("b", b)
        + """
        HandleImage a, 2, 1
        For y = -5 To 8 : For x = -6 To 20
            results$ = results + ImagesCollide(a, 2, 1, 0, b, x, y, 0)
            results = results + ImageRectCollide(a, 2, 1, 0, x, y, 5, 4)
            results = results + ImagesOverlap(b, x, y, a, 2, 1)
            results = results + ImageRectOverlap(a, 2, 1, x, y, 5, 4)
            results = results + RectsOverlap(0, 0, 19, 7, x, y, 5, 4)
        Next : Next
        Print results
        """
    )
    around_a = np.pad(a != 0, 10)
    expected = []
    for y in range(-5, 9):
        for x in range(-6, 21):
            under_b = around_a[10 + y : 14 + y, 10 + x : 15 + x]
            overlap = -5 < x < 19 and -4 < y < 7
            expected += [(under_b & (b != 0)).any(), under_b.any(), *[overlap] * 3]
    assert [digit == "1" for digit in lines[0]] == expected


def test_loading(draw, tmp_path):
    (tmp_path / "Art").mkdir()
    clear = np.dstack([as_rgb(SPRITE), np.zeros(SPRITE.shape, np.uint8)])
    Image.fromarray(clear).save(tmp_path / "Art/Sprite.png")
    Image.fromarray(as_rgb(make_sprite(32, 24))).save(tmp_path / "screen.bmp")
    (tmp_path / "text.bmp").write_text("not a picture")
    loaded, cell, filled, failed = draw(
        ON_GREY + r'DrawImage LoadImage("art\SPRITE.PNG"), 1, 2',
        ON_GREY
        + 'AutoMidHandle 1 : DrawImage LoadAnimImage("art/sprite.png", 6, 3, 2, 4), 3, 1, 2',
        'If LoadBuffer(BackBuffer(), "screen.bmp") <> 1 Then Cls',
        """
        If LoadImage("none.bmp") Or LoadImage("text.bmp") Or LoadImage("") Then Plot 0, 0
        If LoadAnimImage("none.bmp", 1, 1, 0, 1) Or LoadBuffer(0, "none.bmp") Then Plot 0, 0
        If CreateImage(0, 5) Or CreateImage(5, -1) Or CreateImage(5, 5, 0) Then Plot 0, 0
        FreeImage 0
        """,
    )
    assert_array_equal(loaded, placed(SPRITE, 1, 2))
    assert_array_equal(cell, placed(SPRITE[3:6, 6:12], 0, 0))
    assert_array_equal(filled, make_sprite(32, 24))
    assert not failed.any()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DrawImage 0, 0, 0", "DrawImage: "),
        ("DrawImage image, 0, 0, 2", "DrawImage: frame 2 is out of range"),
        ("Graphics 8, 8 : MidHandle image", "MidHandle: "),
        ("CreateImage 16385, 1", "at most 16384 pixels"),
        ("ScaleImage image, 10000, 1", "ScaleImage: an image has at most 16384 pixels"),
        ("RotateImage image, Sqr(-1)", "RotateImage: the factors"),
        ('LoadAnimImage "sheet.png", 4, 4, 1, 4', "sheet.png has 4 cells of 4 x 4"),
    ],
)
def test_errors(blitz, statement, message):
    Image.new("RGB", (9, 9)).save(blitz.folder / "sheet.png")
    assert message in blitz.error(f"image = CreateImage(4, 4, 2) : {statement}")


def test_a_screen_of_16_bits_masks_what_it_cannot_tell_from_the_mask(blitz):
    colors = [(7, 3, 7), (0, 4, 0), (24, 4, 0), (31, 7, 7), (24, 8, 0)]
    Image.fromarray(np.uint8([colors])).save(blitz.folder / "row.bmp")
    source = """
        Function Shown$(image)
            ClsColor 64, 64, 64 : Cls : DrawImage image, 0, 0
            For x = 0 To 4 : all$ = all + (ReadPixel(x, 0) <> $FF404040) : Next
            Return all
        End Function
        For depth = 16 To 32 Step 16
            Graphics 16, 16, depth, 1 : image = LoadImage("row.bmp")
            loaded$ = Shown(image) : MaskImage image, 25, 5, 5 : Print loaded + " " + Shown(image)
        Next
    """
    assert blitz.lines(source) == ["01111 11001", "11111 11111"]
