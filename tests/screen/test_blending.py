"""Blended, turned and scaled drawing, against Pillow's resampling and the formulas in numpy.

The screen is drawn by the GPU, and images and textures by the processor.
"""

import math
import textwrap
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

WIDTH, HEIGHT = 48, 40
RANDOM = np.random.default_rng(1)
GROUND = RANDOM.integers(1, 256, (HEIGHT, WIDTH, 3), np.uint8)
SPRITE = RANDOM.integers(0, 256, (10, 12, 4), np.uint8)
SPRITE[2:5, 2:5] = 0, 0, 0, 255
SPRITE[6:9, 7:11, 3] = 0
CENTRES = np.mgrid[:HEIGHT, :WIDTH][::-1] + 0.5
COLOR = 250, 120, 40
BUFFERS = {
    "screen": "BackBuffer()",
    "image": f"ImageBuffer(CreateImage({WIDTH}, {HEIGHT}))",
    "texture": "TextureBuffer(CreateTexture(64, 64, 4097))",
}
PROGRAM = """
Graphics3D {width}, {height}, 0, {mode}
Global dump = WriteFile("dump"), buffer = {buffer}, ground = LoadImage("ground.png")
Global sprite = LoadImage("sprite.png"), keyed = LoadImage("keyed.png")
{scenes}
CloseFile dump
End

Function Plain()
    SetBlend 0 : SetAlpha 1 : SetTint 255, 255, 255 : SetRotation 0 : SetScale 1, 1
End Function

Function Begin()
    Plain : Flip : TFormFilter True
    SetBuffer buffer : DrawBlock ground, 0, 0 : Color 250, 120, 40
End Function

Function Finish()
    SetBuffer buffer
    For y = 0 To {height} - 1 : For x = 0 To {width} - 1
        WriteInt dump, ReadPixel(x, y)
    Next : Next
End Function
"""


@pytest.fixture
def paint(blitz):
    """Draws each scene over the ground, and returns the pictures as RGBA."""
    Image.fromarray(GROUND).save(blitz.folder / "ground.png")
    Image.fromarray(SPRITE).save(blitz.folder / "sprite.png")
    Image.fromarray(SPRITE[..., :3]).save(blitz.folder / "keyed.png")

    def paint(*scenes, buffer=BUFFERS["screen"], mode=2, **settings):
        body = "\n".join(f"Begin\n{textwrap.dedent(scene)}\nFinish" for scene in scenes)
        source = PROGRAM.format(width=WIDTH, height=HEIGHT, mode=mode, buffer=buffer, scenes=body)
        blitz.lines(source, **settings)
        pixels = np.fromfile(blitz.folder / "dump", np.uint8).reshape(-1, HEIGHT, WIDTH, 4)
        return pixels[..., [2, 1, 0, 3]].astype(int)

    return paint


@pytest.fixture(params=BUFFERS)
def anywhere(request, paint):
    return lambda *scenes: paint(*scenes, buffer=BUFFERS[request.param])


@dataclass(frozen=True)
class Pen:
    blend: int = 1
    alpha: float = 1
    tint: tuple = (255, 255, 255)
    rotation: float = 0
    scale: tuple = (1, 1)
    smooth: bool = True

    def __str__(self):
        return (
            f"SetBlend {self.blend} : SetAlpha {self.alpha} : SetTint {str(self.tint)[1:-1]}"
            f" : SetRotation {self.rotation} : SetScale {str(self.scale)[1:-1]}"
            f" : TFormFilter {int(self.smooth)} : "
        )

    def inverse(self, at, handle=(0, 0)):
        """The matrix from the buffer to the picture."""
        cosine, sine = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        forward = np.array([[cosine, -sine], [sine, cosine]]) @ np.diag(self.scale)
        backward = np.linalg.inv(forward)
        return np.column_stack([backward, np.array(handle) - backward @ at])

    def local(self, at, handle=(0, 0)):
        matrix = self.inverse(at, handle)
        return np.tensordot(matrix[:, :2], CENTRES, 1) + matrix[:, 2, None, None]

    def over(self, under, layer):
        """Blend a layer of premultiplied RGBA from 0 to 1 over RGB levels."""
        if self.blend:
            layer = layer * self.alpha * np.array([*self.tint, 255]) / 255
        color, alpha = layer[..., :3], layer[..., 3:]
        if self.blend == 2:
            return under * (color + 1 - alpha)
        return np.minimum(255 * color + under * (1 if self.blend == 3 else 1 - alpha), 255)

    def draw(self, under, picture, at, handle=(0, 0)):
        """Pixels that lie too near an edge to say on which side become NaN."""
        filters = self.smooth and self.blend
        channels = [
            Image.fromarray(channel.astype(np.float32)).transform(
                (WIDTH, HEIGHT),
                Image.Transform.AFFINE,
                tuple(self.inverse(at, handle).flat),
                Image.Resampling.BILINEAR if filters else Image.Resampling.NEAREST,
            )
            for channel in np.moveaxis(picture, 2, 0)
        ]
        result = self.over(under, np.stack(channels, 2))
        for place, size in zip(self.local(at, handle), picture.shape[1::-1], strict=True):
            edges = [0, size] if filters else range(size + 1)
            result[np.abs(place[..., None] - edges).min(axis=2) < 0.012] = np.nan
        return result

    def fill(self, under, covered):
        return self.over(under, covered[..., None] * np.array([*COLOR, 255]) / 255)


def premultiplied(pixels):
    picture = pixels / 255
    picture[..., :3] *= picture[..., 3:]
    return picture


def opaque(pixels, mask=None):
    picture = np.dstack([pixels[..., :3] / 255, np.ones(pixels.shape[:2])])
    return picture if mask is None else picture * (pixels[..., :3] != mask).any(2, keepdims=True)


WITH_ALPHA, BLOCK, KEYED = premultiplied(SPRITE), opaque(SPRITE), opaque(SPRITE, (0, 0, 0))


def assert_alike(actual, expected, what="", within=3):
    difference = np.abs(actual[..., : expected.shape[2]] - expected)
    assert np.isnan(difference).mean() < 0.1, what
    assert np.nanmax(difference) <= within, what


def check(paint, cases, within=3):
    for (scene, expected), actual in zip(cases, paint(*(case[0] for case in cases)), strict=True):
        assert_alike(actual, expected, scene, within)
        assert (actual[..., 3] == 255).all()


PLACINGS = [
    Pen(),
    Pen(rotation=33),
    Pen(rotation=-450),
    Pen(scale=(3, 2)),
    Pen(scale=(-1.7, 0.6), rotation=200),
    Pen(scale=(2.5, -3.1), rotation=71, smooth=False),
]
PENS = [
    replace(pen, blend=blend, alpha=alpha, tint=tint)
    for pen, (blend, alpha, tint) in product(
        PLACINGS,
        [
            (0, 0.5, (9, 9, 9)),
            (1, 1, (255, 255, 255)),
            (1, 0.6, (255, 128, 30)),
            (2, 0.8, (200, 255, 100)),
            (3, 0.7, (90, 200, 255)),
        ],
    )
]


def test_images_under_every_pen(anywhere):
    cases = []
    for pen in PENS:
        own = WITH_ALPHA if pen.blend else None
        for statement, picture in [
            ("DrawImage sprite", KEYED if own is None else own),
            ("DrawBlock sprite", BLOCK if own is None else own),
            ("DrawImage keyed", KEYED),
            ("DrawBlock keyed", BLOCK),
        ]:
            scene = f"HandleImage sprite, 4, 3 : HandleImage keyed, 4, 3 : {pen}{statement}, 22, 19"
            cases.append((scene, pen.draw(GROUND, picture, (22, 19), (4, 3))))
    check(anywhere, cases)


def test_set_rotation_turns_as_rotate_image_does(paint):
    turned, rotated = paint(
        "SetRotation 90 : DrawImage keyed, 20, 20",
        "TFormFilter False : RotateImage keyed, 90 : DrawImage keyed, 20, 20",
    )
    assert (turned == rotated).all()
    assert (turned[20, 19, :3] == SPRITE[0, 0, :3]).all()


def test_parts_and_frames_show_nothing_of_their_neighbours(anywhere):
    pen = Pen(scale=(4, 3), rotation=20)
    part = WITH_ALPHA[5:10, 6:12]
    sheet = 'DrawImage LoadAnimImage("sprite.png", 6, 5, 0, 4), 15, 8, 3'
    check(
        anywhere,
        [
            (f"{pen}DrawImageRect sprite, 15, 8, 6, 5, 6, 5", pen.draw(GROUND, part, (15, 8))),
            (f"{pen}{sheet}", pen.draw(GROUND, part, (15, 8))),
            (
                f"{pen}DrawBlockRect keyed, 15, 8, -2, -1, 7, 6",
                pen.draw(GROUND, BLOCK[:5, :5], (15, 8), (-2, -1)),
            ),
            (f"{pen}DrawImageRect sprite, 15, 8, 12, 0, 5, 5", GROUND),
        ],
    )


def test_the_origin_moves_and_the_viewport_clips(anywhere):
    pen = Pen(scale=(3, 3), rotation=15, alpha=0.9)
    expected = GROUND.astype(float)
    expected[8:28, 10:25] = pen.draw(GROUND, WITH_ALPHA, (9, 1))[8:28, 10:25]
    expected[30:, :] = pen.draw(GROUND, WITH_ALPHA, (9, 20))[30:, :]
    scene = f"""
        {pen}Origin 5, -3 : Viewport 10, 8, 15, 20 : DrawImage sprite, 4, 4
        Viewport 0, 30, 99, 10 : DrawImage sprite, 4, 23
    """
    check(anywhere, [(scene, expected)])


def test_tiles_turn_as_one_pattern_without_seams(anywhere):
    pattern, cases = np.tile(WITH_ALPHA, (20, 20, 1)), []
    for pen in Pen(alpha=0.5), Pen(rotation=30, scale=(1.5, -2), smooth=False):
        scene = f"HandleImage sprite, 2, 1 : {pen}TileImage sprite, 7, 9"
        cases.append((scene, pen.draw(GROUND, pattern, (7, 9), (122, 101))))
    for angle in 17, 45, 100.5:
        pen = Pen(rotation=angle, alpha=0.5, scale=(0.7, 1.3))
        scene = f"{pen}TileBlock CreateImage(5, 3), 3, 4"
        cases.append((scene, GROUND / 2))
    check(anywhere, cases)


SHAPES = [
    "Plot 5, 6",
    "Rect 3, 4, 20, 9",
    "Rect -3, 4, 20, 9, 0",
    "Rect 3, 4, 1, 9, 0 : Rect 9, 4, 9, 2, 0",
    "Rect -5, 7, 2147483647, 2147483647",
    "Line 2, 3, 45, 20",
    "Line 30, 60, 20, -9",
    "Line 40, 3, 9, 34 : Line 1, 1, 1, 1",
    "Oval 3, 4, 31, 22",
    "Oval 3, 4, 31, 22, 0",
    "Oval 3, 4, 2, 30, 0 : Oval 9, 4, 30, 1, 0 : Oval 9, 9, 1, 7, 0",
]


def test_blended_shapes_meet_each_of_their_plain_pixels_once(anywhere):
    plain = anywhere(*(f"Cls : {shape}" for shape in SHAPES))[..., 0] > 0
    assert plain.any(axis=(1, 2)).all()
    pens = [Pen(blend, 0.5, (200, 255, 128)) for blend in (1, 2, 3)]
    cases = [
        (f"{pen}{shape}", pen.fill(GROUND, covered))
        for pen, (shape, covered) in product(pens, zip(SHAPES, plain, strict=True))
    ]
    check(anywhere, cases, within=1.5)


def test_shapes_turn_and_scale_about_their_place(anywhere):
    def box(x, y, left, top, right, bottom):
        return np.minimum.reduce([x - left, y - top, right - x, bottom - y])

    def oval(x, y, inset):
        return 4 * (1 - np.hypot((x - 7) / (7 - inset), (y - 4) / (4 - inset)))

    def line(x, y):
        along, across = ((x - 0.5) * 4 + (y - 0.5) * 3) / 5, ((y - 0.5) * 4 - (x - 0.5) * 3) / 5
        return box(along, across, -0.5, -0.5, 10.5, 0.5)

    cases = []
    for pen in Pen(1, 0.5, rotation=25, scale=(2, 3)), Pen(0, rotation=-70, scale=(-1.5, 2)):
        x, y = pen.local((14, 5))
        for shape, depth in {
            "Plot 14, 5": box(x, y, 0, 0, 1, 1),
            "Rect 14, 5, 14, 8": box(x, y, 0, 0, 14, 8),
            "Rect 14, 5, 14, 8, 0": np.minimum(box(x, y, 0, 0, 14, 8), -box(x, y, 1, 1, 13, 7)),
            "Oval 14, 5, 14, 8": oval(x, y, 0),
            "Oval 14, 5, 14, 8, 0": np.minimum(oval(x, y, 0), -oval(x, y, 1)),
            "Line 14, 5, 22, 11": line(x, y),
        }.items():
            covered = np.where(np.abs(depth) < 0.01, np.nan, depth > 0)
            cases.append((f"{pen}{shape}", pen.fill(GROUND, covered)))
    check(anywhere, cases, within=1.5)


def test_plain_and_blended_drawing_keep_their_order(anywhere):
    half, steps, expected = Pen(alpha=0.5), [], GROUND.astype(float)
    for i in range(8):
        x, y = 3 * i, 2 * i
        steps += [f"{half}DrawBlock keyed, {x}, {y}", f"Plain : Rect {x + 6}, {y + 4}, 5, 5"]
        expected = half.draw(expected, BLOCK, (x, y))
        expected[y + 4 : y + 9, x + 6 : x + 11] = COLOR
        steps.append(f"Plot {x + 7}, {y + 3} : WritePixelFast {x + 8}, {y + 3}, $FF010203")
        expected[y + 3, x + 7 : x + 9] = COLOR, (1, 2, 3)
    reading = [f"{step} : ReadPixel 0, 0" for step in steps]
    check(anywhere, [("\n".join(steps), expected), ("\n".join(reading), expected)])


def test_plot_follows_the_pen_between_neighbouring_pixels(anywhere):
    (picture,) = anywhere("Plot 0, 0 : Plot 1, 0 : SetBlend 2 : Color 0, 255, 0 : Plot 2, 0")
    assert picture[0, :3, :3].tolist() == [[*COLOR], [*COLOR], [0, GROUND[0, 2, 1], 0]]


def test_cls_covers_what_was_blended(anywhere):
    pen, blue = Pen(alpha=0.5), np.full(GROUND.shape, (10, 20, 200), float)
    first = f"{pen}DrawImage sprite, 0, 0 : ClsColor 10, 20, 200 : "
    partly = pen.draw(GROUND, WITH_ALPHA, (0, 0))
    partly[:, :5] = blue[:, :5]
    check(
        anywhere,
        [
            (f"{first}Cls", blue),
            (f"{first}Cls : DrawImage sprite, 4, 4", pen.draw(blue, WITH_ALPHA, (4, 4))),
            (f"{first}Viewport 0, 0, 5, 99 : Cls", partly),
            (f"{first}Plain : DrawBlock ground, 0, 0", GROUND),
        ],
    )


def test_an_image_shows_what_it_held_when_it_was_drawn(anywhere):
    pen, changed = Pen(), SPRITE.copy()
    expected = pen.draw(GROUND, KEYED, (0, 0))
    changed[0, 0, :3] = 1, 2, 3
    expected = pen.draw(expected, opaque(changed, (0, 0, 0)), (12, 0))
    changed[0, 1, :3] = 4, 5, 6
    expected = pen.draw(expected, opaque(changed, (0, 0, 0)), (24, 0))
    expected = pen.draw(expected, opaque(changed, (1, 2, 3)), (0, 10))
    expected = pen.draw(expected, opaque(changed, (1, 2, 3))[:, ::-1], (12, 10))
    expected[20:30, :12] = 0
    scene = """
        SetBlend 1 : image = CopyImage(keyed) : DrawImage image, 0, 0
        WritePixelFast 0, 0, $010203, ImageBuffer(image) : DrawImage image, 12, 0
        WritePixelFast 1, 0, $040506, ImageBuffer(image) : DrawImage image, 24, 0
        MaskImage image, 1, 2, 3 : DrawImage image, 0, 10
        ScaleImage image, -1, 1 : DrawImage image, 24, 10
        FreeImage image : DrawBlock CreateImage(12, 10), 0, 20
    """
    next_frame = (
        "SetBlend 1 : WritePixel 0, 0, $FF00 + {}, ImageBuffer(keyed) : DrawBlock keyed, 0, 0"
    )
    picture, *frames = anywhere(scene, next_frame.format(1), next_frame.format(2))
    assert_alike(picture, expected, within=0.01)
    assert [frame[0, 0, :3].tolist() for frame in frames] == [[0, 255, 1], [0, 255, 2]]


def test_more_pictures_and_quads_than_the_atlas_and_the_queue_hold(paint):
    count = WIDTH * HEIGHT
    many, large = paint(
        f"""
        Cls : SetBlend 3 : Color 1, 2, 3
        For i = 0 To 20 * {count} - 1 : Plot i Mod {WIDTH}, i / {WIDTH} Mod {HEIGHT} : Next
        """,
        f"""
        SetBlend 1 : wide = CreateImage(3000, 2) : WritePixel 2999, 1, $102030, ImageBuffer(wide)
        image = CreateImage(700, 700)
        For i = 0 To {WIDTH} - 1
            WritePixel 699, 699, $800000 + i, ImageBuffer(image)
            DrawImage image, i - 699, -699 : DrawImage wide, i - 2999, 0 : DrawBlock keyed, 0, 5
        Next
        """,
    )
    assert (many == (20, 40, 60, 255)).all()
    assert large[0, :, :3].tolist() == [[128, 0, i] for i in range(WIDTH)]
    assert (large[1, :, :3] == (16, 32, 48)).all()
    assert (large[5:15, :12, :3] == SPRITE[..., :3]).all()


def test_the_gpu_and_the_processor_agree_on_random_drawing(paint):
    scene = """
        For i = 1 To 60
            x = Rand(-9, 50) : y = Rand(-9, 45) : w = Rand(-2, 30) : h = Rand(-2, 30)
            Select Rand(16)
            Case 1, 2 : SetBlend Rand(0, 3) : SetAlpha Rnd(1) : SetTint Rand(255), 200, Rand(255)
            Case 3 : SetRotation Rnd(-400, 400) : SetScale Rnd(-3, 3), Rnd(-3, 3)
            Case 4 : SetRotation 0 : SetScale 1, 1 : Color Rand(255), Rand(255), Rand(255)
            Case 5 : Viewport x / 4, y / 4, 20 + w, 20 + h : Origin w / 4, h / 4
            Case 6 : If Rand(4) = 1 Then Viewport 0, 0, 99, 99 : Cls
            Case 7 : DrawImage sprite, x, y
            Case 8 : DrawBlockRect keyed, x, y, w / 4, h / 4, 7, 7
            Case 9 : TileImage sprite, x, y
            Case 10 : Rect x, y, w, h, i And 1
            Case 11 : Oval x, y, w, h, i And 1
            Case 12 : Line x, y, w, h
            Case 13 : WritePixel w / 3, h / 3, Rand($FFFFFF), ImageBuffer(sprite)
            Case 14 : If Rand(4) = 1 Then CopyRect x, y, w, h, 3, 3
            Case 15 : Text x, y, "Ag"
            Case 16 : Flip
            End Select
        Next
    """
    on_gpu, on_processor = (
        paint(*[scene] * 30, buffer=BUFFERS[name]) for name in ("screen", "image")
    )
    differs = np.abs(on_gpu - on_processor).max(axis=3) > 5
    # A GPU that clips a quad moves its edges by a hair.
    assert differs.mean(axis=(1, 2)).max() < 0.02
    assert differs.mean() < 0.002


def test_extreme_scales_and_places(anywhere):
    filled = np.full(GROUND.shape, COLOR)
    check(
        anywhere,
        [
            ("SetScale 0, 1 : DrawBlock keyed, 9, 9 : TileBlock keyed : Oval 9, 9, 9, 9", GROUND),
            ("SetScale Exp(80), Exp(80) : SetRotation 10 : Plot -9, -99", filled),
            ("SetScale 100000000, 100000000 : Oval -50000000, -50000000, 1, 1", filled),
            ("SetRotation 10 : DrawBlock keyed, 2147483647, -2147483647", GROUND),
            ("SetScale Exp(-99), Exp(-99) : TileBlock CreateImage(9, 9)", 0 * GROUND),
        ],
        within=0,
    )


def test_under_and_over_3d(paint):
    pen = Pen(alpha=0.6, scale=(3, 3))
    expected = pen.draw(GROUND, WITH_ALPHA, (2, 2))
    expected[14:26, 18:30] = 0, 200, 0
    expected = pen.draw(expected, KEYED, (20, 18))
    scene = f"""
        {pen}DrawImage sprite, 2, 2 : RenderWorld : DrawImage keyed, 20, 18
    """
    set_up = """
        camera = CreateCamera() : CameraClsMode camera, False, True
        cube = CreateCube() : EntityFX cube, 1 : EntityColor cube, 0, 200, 0
        MoveEntity cube, 0, 0, 5
    """
    cleared = "CameraClsMode camera, True, True : HideEntity cube"
    over, covered = paint(set_up + scene, cleared + scene)
    assert_alike(over, expected)
    assert_alike(covered, pen.draw(0 * GROUND, KEYED, (20, 18)))


def test_copies_of_the_screen_see_what_was_blended(paint):
    pen = Pen(alpha=0.6, rotation=10)
    expected = pen.draw(GROUND, WITH_ALPHA, (5, 5))
    drawn, whole = f"{pen}DrawImage sprite, 5, 5 : Plain\n", f"0, 0, {WIDTH}, {HEIGHT}, 0, 0"
    moved = expected.copy()
    moved[20:, 20:40] = expected[:20, :20]
    grab = (
        f"copy = CreateImage({WIDTH}, {HEIGHT}) : GrabImage copy, 0, 0 : Cls : DrawBlock copy, 0, 0"
    )
    by_texture = (
        f"copy = TextureBuffer(CreateTexture(64, 64)) : CopyRect {whole}, 0, copy : Cls\n"
        f"CopyRect {whole}, copy, 0"
    )
    check(
        paint,
        [
            (drawn + grab, expected),
            (drawn + by_texture, expected),
            (drawn + "CopyRect 0, 0, 20, 20, 20, 20", moved),
        ],
    )


@pytest.mark.parametrize("mode", [1, 2])
def test_a_picture_grows_from_flip_to_flip_and_reaches_the_screenshot(blitz, mode):
    picture = blitz.picture(f"""
        Graphics 8, 2, 0, {mode} : SetBuffer BackBuffer() : SetBlend 3 : Color 10, 20, 30
        For i = 1 To 4 : Rect 0, 0, i, 1 : Flip : Next
        SetBuffer FrontBuffer() : Rect 0, 1, 1, 1
    """)
    assert picture[0, :5, 0].tolist() == [40, 30, 20, 10, 0]
    assert picture[1, 0].tolist() == [10, 20, 30]


@pytest.mark.parametrize("mode", [1, 2])
def test_blending_goes_on_across_a_change_of_size(blitz, mode):
    picture = blitz.picture(f"""
        Graphics 16, 2, 0, {mode} : SetBuffer BackBuffer() : SetBlend 3 : Color 10, 20, 30
        Rect 0, 0, 16, 2 : ResizeGraphics 4, 8
        Cls : Rect 1, 5, 99, 99 : Flip
    """)
    expected = np.zeros((8, 4, 3))
    expected[5:, 1:] = 10, 20, 30
    assert (picture == expected).all()


def test_the_processor_draws_where_no_driver_can(paint):
    pen = Pen(alpha=0.6, rotation=10)
    (picture,) = paint(f"{pen}DrawImage sprite, 5, 5", driver="none such")
    assert_alike(picture, pen.draw(GROUND, WITH_ALPHA, (5, 5)))


def test_alpha_outlives_copying_scaling_and_loading_on_other_threads(anywhere):
    pen = Pen()
    expected = pen.draw(GROUND, WITH_ALPHA, (3, 3))
    doubled = pen.draw(GROUND, WITH_ALPHA.repeat(2, axis=1), (3, 3))
    without_black = pen.draw(GROUND, WITH_ALPHA * KEYED[..., 3:], (3, 3))
    check(
        anywhere,
        [
            (f"{pen}DrawImage CopyImage(sprite), 3, 3", expected),
            (f'{pen}AsyncLoading True : DrawImage LoadImage("sprite.png"), 3, 3', expected),
            (
                "copy = CopyImage(sprite) : TFormFilter False : ScaleImage copy, 2, 1\n"
                f"{pen}DrawImage copy, 3, 3",
                doubled,
            ),
            (f"{pen}MaskImage sprite, 0, 0, 0 : DrawImage CopyImage(sprite), 3, 3", without_black),
        ],
    )


@pytest.mark.parametrize(
    "buffer",
    [
        f"ImageBuffer(CreateAlphaImage({WIDTH}, {HEIGHT}))",
        "TextureBuffer(CreateTexture(64, 64, 2))",
    ],
)
def test_a_buffer_with_alpha_gathers_it_as_pillow_does(paint, buffer):
    expected = Image.new("RGBA", (WIDTH, HEIGHT), (10, 200, 90, 102))
    for place in (2, 2), (7, 5):
        expected.alpha_composite(Image.fromarray(SPRITE), place)
    start = "ClsColor 10, 200, 90 : ClsAlpha 0.4 : Cls : "
    over, added, multiplied = paint(
        f"{start}SetBlend 1 : DrawImage sprite, 2, 2 : DrawImage sprite, 7, 5",
        "ClsAlpha 0 : Cls : SetBlend 3 : SetAlpha 0.2 : Plot 0, 0",
        f"{start}SetBlend 2 : Color 255, 51, 0 : Plot 0, 0",
        buffer=buffer,
    )
    assert_alike(over, np.asarray(expected, float), within=2)
    assert added[0, 0].tolist() == [*COLOR, 51]
    assert multiplied[0, 0].tolist() == [10, 40, 0, 102]


def test_an_alpha_image_starts_clear_and_keeps_written_alpha(blitz):
    assert blitz.lines("""
        Graphics 4, 4, 0, 2 : image = CreateAlphaImage(2, 2, 2) : frame = ImageBuffer(image, 1)
        WritePixel 1, 1, $33FF0000, frame
        Print Hex(ReadPixel(0, 0, frame)) + " " + Hex(ReadPixel(1, 1, frame))
        ClsColor 0, 0, 100 : ClsAlpha 0 : SetBuffer BackBuffer() : Cls
        SetBlend 1 : DrawImage image, 0, 0, 1
        Print Hex(ReadPixel(0, 0)) + " " + Hex(ReadPixel(1, 1))
        Print CreateAlphaImage(0, 1)
    """)[:3] == ["00000000 33FF0000", "FF000064 FF330050", "0"]


def test_an_image_can_be_blended_onto_itself(paint):
    pen = Pen(alpha=0.5)
    scene = f"{pen}SetBuffer ImageBuffer(ground) : DrawImage ground, 1, 1 : Plain\n"
    scene += "SetBuffer buffer : DrawBlock ground, 0, 0"
    check(paint, [(scene, pen.draw(GROUND, opaque(GROUND), (1, 1)))])


def test_collisions_follow_alpha_while_blending(blitz):
    Image.fromarray(SPRITE).save(blitz.folder / "sprite.png")
    assert blitz.lines("""
        image = LoadImage("sprite.png")
        For mode = 0 To 1
            SetBlend mode
            Write ImageRectCollide(image, 0, 0, 0, 2, 2, 3, 3) ; opaque black
            Print ImageRectCollide(image, 0, 0, 0, 7, 6, 4, 3) ; transparent colours
        Next
    """) == ["01", "10"]


def test_getters_clamping_and_a_new_mode(blitz):
    assert blitz.lines("""
        SetBlend 3 : SetAlpha 0.25 : SetTint 1, 2, 3 : SetRotation 400 : SetScale -2, 0.5 : Show
        SetAlpha 1.5 : SetTint -1, 256, 7 : Show
        SetAlpha -1 : Print GetAlpha()
        Graphics 8, 8, 0, 2 : Show
        Function Show()
            Write GetBlend() + " " + GetAlpha() + " "
            Write GetTintRed() + " " + GetTintGreen() + " " + GetTintBlue() + " "
            Print GetRotation() + " " + GetScaleX() + " " + GetScaleY()
        End Function
    """) == [
        "3 0.25 1 2 3 400.0 -2.0 0.5",
        "3 1.0 0 255 7 400.0 -2.0 0.5",
        "0.0",
        "0 1.0 255 255 255 0.0 1.0 1.0",
    ]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("SetBlend 4", "SetBlend: the mode must be 0 (solid), 1 (alpha), 2 (multiply) or 3 (add)"),
        ("SetAlpha Sqr(-1)", "SetAlpha: the alpha must be a finite number, not NaN"),
        ("SetRotation Exp(999)", "SetRotation: the angle must be a finite number, not infinity"),
        ("SetScale 1, Sqr(-1)", "SetScale: the y scale must be a finite number, not NaN"),
    ],
)
def test_bad_settings_are_worded_errors(blitz, statement, words):
    assert words in blitz.error(statement)


def test_the_example_has_glowing_stars_behind_a_pane(blitz):
    source = (Path(__file__).parents[2] / "examples/fountain.bb").read_text()
    picture, sky = blitz.picture(source, frames=60), (10, 15, 40)
    assert (picture >= sky).all()
    assert picture[0, 0].tolist() == [*sky]
    assert np.abs(picture[262:338, 252:548].min(axis=(0, 1)) - (25, 52.5, 100)).max() <= 1
    assert (picture[400:, :, 0] > 200).sum() > 1000
