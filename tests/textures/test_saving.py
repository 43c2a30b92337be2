"""Saved pictures, as Pillow reads them."""

import io
import os
import struct

import numpy as np
import pillow_jxl  # noqa: F401 (teaches Pillow the format)
import pytest
from PIL import ExifTags, Image, JpegImagePlugin

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import open_picture
from blitzrt.formats.pictures.save_settings import SaveSettings, parse_settings
from blitzrt.formats.pictures.saving import save_picture
from textures.gallery import Gallery
from textures.media import BLUE, GREEN, RED, WHITE, cells, png, quarters

gallery = Gallery()


def gradient(width=30, height=22):
    y, x = np.mgrid[:height, :width]
    along = 3 * x + 2 * y
    return np.dstack([along, 255 - along, 40 + along // 2, 255 - along // 2]).astype(np.uint8)


def pixels_of(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA")).astype(int)


@pytest.fixture
def save(tmp_path):
    def saved(name, settings="", pixels=None):
        parsed, complaints = parse_settings(settings)
        assert not complaints
        save_picture(gradient() if pixels is None else pixels, tmp_path / name, parsed, "Game")
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("name", "settings", "kind"),
    [
        ("a.bmp", "", "BMP"),
        ("a.anything", "", "BMP"),
        ("a.PNG", "compression=0", "PNG"),
        ("a.tga", "", "TGA"),
        ("a.tga", "rle=0", "TGA"),
        ("a.webp", "lossless", "WEBP"),
        ("a.jxl", "lossless effort=1", "JXL"),
        ("a.jxl", "quality=100", "JXL"),
        ("a.dds", "", "DDS"),
        ("a.dds", "format=bgra8", "DDS"),
    ],
)
def test_lossless_formats_keep_every_byte(save, name, settings, kind):
    path = save(name, settings)
    with Image.open(path) as image:
        assert image.format == kind
    assert np.array_equal(pixels_of(path), gradient())
    assert np.array_equal(open_picture(path.read_bytes(), name).decode().pixels, gradient())


@pytest.mark.parametrize(
    ("name", "good", "poor"),
    [
        ("a.jpg", "", "quality=5"),
        ("a.webp", "", "quality=0"),
        ("a.jxl", "", "quality=5"),
        ("a.jxl", "quality=5, distance=0.5", "distance=20"),
        ("a.jxl", "quality=100; lossless=0", "distance=5"),
    ],
)
def test_lossy_formats_heed_their_quality(save, name, good, poor):
    good_error, poor_error = (
        np.abs(pixels_of(save(name, settings)) - gradient())[..., :3].mean()
        for settings in (good, poor)
    )
    assert 0 < good_error < 2
    assert poor_error > 1.5 * good_error


@pytest.mark.parametrize(
    ("name", "channels", "within"),
    [
        ("bgr8", 3, 0),
        ("rgb565", 3, 5),
        ("r8", 1, 0),
        ("dxt1", 3, 8),
        ("bc2", 4, 9),
        ("bc3", 4, 8),
        ("bc4", 1, 2),
        ("bc5", 2, 2),
        ("bc7", 4, 2),
    ],
)
def test_dds_formats(save, name, channels, within):
    saved = pixels_of(save("a.dds", f"format={name}"))
    assert np.abs(saved - gradient())[..., :channels].max() <= within


def test_dxt1_keeps_holes(save):
    pixels = cells([[(*RED, 255), (9, 9, 9, 0)], [(*BLUE, 255), (*RED, 255)]], 2)
    expected = cells([[(*RED, 255), (0, 0, 0, 0)], [(*BLUE, 255), (*RED, 255)]], 2)
    assert np.array_equal(pixels_of(save("a.dds", "format=bc1", pixels)), expected)


@pytest.mark.parametrize(
    ("settings", "levels", "dxgi"),
    [
        ("format=bc1 mipmaps", 5, None),
        ("mipmaps levels=2", 2, None),
        ("format=bc7", 1, 98),
        ("format=rg8", 1, 49),
        ("format=bgr8 srgb", 1, 91),
        ("format=bc3 srgb", 1, 78),
        ("format=bc4 srgb", 1, None),
    ],
)
def test_dds_headers(save, settings, levels, dxgi):
    data = save("a.dds", settings).read_bytes()
    assert struct.unpack_from("<I", data, 28) == (levels,)
    assert (struct.unpack_from("<I", data, 128)[0] if data[84:88] == b"DX10" else None) == dxgi


def test_png_has_alpha_only_where_needed(save):
    with Image.open(save("a.png", pixels=cells([[(*RED, 255)]]))) as image:
        assert image.mode == "RGB"


def test_jpeg_settings(save):
    with Image.open(save("a.jpeg")) as image:
        assert (JpegImagePlugin.get_sampling(image), "progressive" in image.info) == (2, False)
    with Image.open(save("a.jpeg", "Subsampling=4:4:4,PROGRESSIVE")) as image:
        assert (JpegImagePlugin.get_sampling(image), "progressive" in image.info) == (0, True)


@pytest.mark.parametrize("quality", [94, 100])
def test_a_progressive_jpeg_holds_the_finest_detail(save, quality):
    noise = np.random.default_rng(0).choice(np.array([0, 255], np.uint8), (256, 256, 4))
    path = save("a.jpg", f"quality={quality},subsampling=4:4:4,progressive", pixels=noise)
    with Image.open(path) as image:
        assert np.abs(np.asarray(image, int) - noise[..., :3]).mean() < 8


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp", "a.jxl"])
def test_metadata_names_the_program(save, name):
    with Image.open(save(name)) as image:
        assert image.getexif()[ExifTags.Base.Software] == "Generated by Game"
        assert image.getexif()[ExifTags.Base.ImageDescription] == "Generated by Game"
    assert b"Generated" not in save(name, "metadata=0").read_bytes()


def test_bad_settings_are_skipped_with_a_complaint():
    settings, complaints = parse_settings("quality=101; effort = 2, colour=red format=x")
    assert settings == SaveSettings(effort=2)
    assert len(complaints) == 3


def test_a_failed_save_leaves_the_older_file_whole(tmp_path, monkeypatch):
    older = tmp_path / "a.webp"
    older.write_bytes(b"older")
    with pytest.raises(FormatError):
        save_picture(np.zeros((1, 16384, 4), np.uint8), older)  # WebP ends at 16383

    class FullDisk(io.FileIO):
        def write(self, data):
            super().write(data[:10])
            raise OSError(28, os.strerror(28))

    with monkeypatch.context() as patch:
        patch.setattr(type(older), "open", lambda path, mode: FullDisk(path, mode))
        with pytest.raises(FormatError, match="No space"):
            save_picture(gradient(), older)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"older"]


@gallery.case(
    """
    AppTitle "Demo"
    Say SaveTexture(LoadTexture("a.png", 2), "alpha.png")
    Say SaveTexture(LoadTexture("a.png"), "opaque.png")
    t = LoadAnimTexture("b.png", 1, 1, 1, 0, 4)
    Say SaveTexture(t, "frame.tga", 2) : Say SaveTexture(t, "no.png", 4)
    Say SaveImage(LoadImage("b.png"), "image.png")
    Say SaveBuffer(BackBuffer(), "no.avif") : Say SaveBuffer(123, "no.png")
    Say SaveBuffer(BackBuffer(), "nowhere\\no.png")
    SaveBuffer BackBuffer(), "c.png", "odd quality=5" : SaveBuffer BackBuffer(), "c.png", "odd"
    """,
    a_png=png(gradient()),
    b_png=png(quarters(2)),
)
def test_the_commands(seen):
    assert seen.numbers == [1, 1, 1, 0, 1, 0, 0, 0]
    assert np.array_equal(pixels_of(seen.folder / "alpha.png"), gradient())
    assert (pixels_of(seen.folder / "opaque.png")[..., 3] == 255).all()
    assert pixels_of(seen.folder / "frame.tga").tolist() == [[[*BLUE, 255]]]
    assert np.array_equal(
        pixels_of(seen.folder / "image.png")[..., :3], [[RED, GREEN], [BLUE, WHITE]]
    )
    assert not list(seen.folder.glob("no*"))
    with Image.open(seen.folder / "c.png") as image:
        assert image.info["Software"] == "Generated by Demo"
    assert len(seen.stderr.splitlines()) == seen.stderr.count('"odd"') == 1
