"""Reading picture files, without a running program."""

import io
import struct
import zlib

import numpy as np
import pillow_jxl  # noqa: F401 (teaches Pillow the format)
import pytest
from PIL import Image
from tools.media.pictures import png_chunk

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container
from blitzrt.formats.pictures import open_picture
from textures.media import (
    BC1,
    BC7,
    BLUE,
    GREEN,
    RED,
    WHITE,
    bc1_block,
    cells,
    dds,
    encoded,
    gltf,
    plain_dds,
    png,
    quarters,
)

RGB, LUMINANCE, WITH_ALPHA = 0x40, 0x20000, 0x1
NO_FOURCC = bytes(4)

SAMPLES = {
    "png": png(quarters(16)),
    "jpg": encoded(quarters(16), "JPEG", quality=100, subsampling=0),
    "bmp": encoded(quarters(16), "BMP"),
    "tga": encoded(quarters(16), "TGA", rle=True),
    "gif": encoded(quarters(16), "GIF"),
    "webp": encoded(quarters(16), "WEBP", lossless=True),
    "avif": encoded(quarters(16), "AVIF", quality=100, subsampling="4:4:4"),
    "jxl": encoded(quarters(16), "JXL", lossless=True),
    "tif": encoded(quarters(16), "TIFF", compression="tiff_lzw"),
    "ico": encoded(quarters(16), "ICO"),
    "pcx": encoded(quarters(16), "PCX"),
    "ppm": encoded(quarters(16), "PPM"),
    "qoi": encoded(quarters(16), "QOI"),
    "dds": encoded(quarters(16), "DDS"),
    "xpm": b'/* XPM */\nstatic char *a[] = {\n"16 16 4 1",\n"r c #FF0000",\n"g c #00FF00",\n'
    + b'"b c #0000FF",\n"w c #FFFFFF",\n'
    + b'"rrrrrrrrgggggggg",\n' * 8
    + b'"bbbbbbbbwwwwwwww",\n' * 8
    + b"};\n",
}


def decoded(data, name=""):
    return open_picture(data, name).decode().pixels.astype(int)


@pytest.mark.parametrize("ending", SAMPLES)
def test_content_decides_the_format_except_for_tga(ending):
    pixels = decoded(SAMPLES[ending], "A.TGA")
    assert np.abs(pixels[..., :3] - quarters(16)).max() <= 3
    assert (pixels[..., 3] == 255).all()


@pytest.mark.parametrize(
    "data",
    [
        SAMPLES["tga"],
        encoded(quarters(), "JPEG2000"),
        encoded(quarters(), "TIFF", compression="jpeg"),
        encoded(quarters(), "TIFF", compression="tiff_adobe_deflate"),
        encoded(quarters(), "EPS"),
        encoded(quarters(), "SGI"),
    ],
    ids=["tga", "jpeg 2000", "jpeg tiff", "deflate tiff", "postscript", "sgi"],
)
def test_other_formats_are_refused(data):
    with pytest.raises(FormatError):
        open_picture(data, "a.png")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("ending", [*SAMPLES, "bc7", "gltf"])
def test_a_damaged_file_gives_a_picture_or_a_format_error(ending):
    whole = {**SAMPLES, "bc7": plain_dds(BC7, RED, GREEN), "gltf": gltf(SAMPLES["png"])}[ending]
    random = np.random.default_rng(1)
    variants = [whole[:length] for length in range(0, len(whole), len(whole) // 25)]
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[random.integers(min(len(whole), 160))] = random.choice([0, 1, 3, 128, 255])
        variants.append(bytes(damaged))
    refused = 0
    for data in variants:
        try:
            if ending == "gltf":
                data = Container(data, lambda _: b"").image(0)[0]
            picture = open_picture(data, f"a.{ending}")
            assert picture.decode().pixels.shape == (picture.height, picture.width, 4)
        except FormatError:
            refused += 1
    assert refused >= 20


@pytest.mark.parametrize("name", ["PNG", "JPEG", "BMP", "TGA", "GIF", "WEBP", "AVIF", "JXL", "DDS"])
def test_a_missing_end_passes_the_header_check_and_fails_in_decoding(name):
    whole = encoded(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8), name)
    picture = open_picture(whole[: len(whole) * 2 // 3], "a.tga")
    with pytest.raises(FormatError, match="cut short"):
        picture.decode()


@pytest.mark.parametrize("name", ["PNG", "BMP", "JXL", "TGA"])
def test_the_header_is_enough_to_refuse_a_size_past_the_limit(name):
    with pytest.raises(FormatError, match="16384"):
        open_picture(encoded(Image.new("RGB", (16385, 1)), name), "a.tga")


@pytest.mark.parametrize("size", [(8, 8), (24, 16), (300, 7), (1, 600), (256, 144)])
@pytest.mark.parametrize("use_container", [False, True])
def test_the_size_of_a_jxl_file_comes_from_its_header(size, use_container):
    data = encoded(Image.new("RGB", size), "JXL", effort=1, use_container=use_container)
    picture = open_picture(data)
    assert (picture.width, picture.height) == size


@pytest.mark.parametrize(
    ("flags", "bits", "masks", "value", "expected"),
    [
        (RGB, 8, (0xE0, 0x1C, 0x03, 0), 0b111_000_01, (255, 0, 85, 255)),
        (RGB | WITH_ALPHA, 16, (0xF, 0xF00, 0xF000, 0xF0), 0x1234, (68, 34, 17, 51)),
        (RGB, 32, (0xFF00, 0xFF0000, 0xFF000000, 0xFF), 0x01020304, (3, 2, 1, 255)),
        (
            RGB | WITH_ALPHA,
            32,
            (0x3FF << 20, 0x3FF << 10, 0x3FF, 3 << 30),
            0x7FF00000,
            (255, 0, 0, 85),
        ),
        (LUMINANCE | WITH_ALPHA, 8, (0x0F, 0, 0, 0xF0), 0x5A, (170, 170, 170, 85)),
    ],
)
def test_any_bit_masks(flags, bits, masks, value, expected):
    body = value.to_bytes(bits // 8, "little")
    data = dds(NO_FOURCC, 1, 1, [body], flags=flags, bits=bits, masks=masks)
    assert tuple(decoded(data)[0, 0]) == expected


@pytest.mark.parametrize("kind", [BC1, b"DXT1"])
def test_the_levels_of_a_volume_are_those_of_its_first_slice(kind):
    levels = [bc1_block(RED) + bc1_block(WHITE) * 3, bc1_block(GREEN) + bc1_block(WHITE)]
    picture = open_picture(dds(kind, 4, 4, [*levels, bc1_block(BLUE)], depth=4))
    assert [tuple(picture.decode_level(n)[0, 0, :3]) for n in range(3)] == [RED, GREEN, BLUE]


def test_a_run_of_a_tga_file_may_cross_rows():
    header = struct.pack("<3B9x2H2B", 0, 0, 10, 2, 2, 24, 0x20)
    data = header + bytes([0x82, 0, 0, 255, 0x00, 0, 255, 0])
    assert np.array_equal(decoded(data, "a.tga")[..., :3], cells([[RED, RED], [RED, GREEN]]))


def test_deep_grey_is_scaled_to_8_bits():
    data = png(np.array([[0, 0x8080, 0xFFFF]], np.uint16))
    assert decoded(data)[0, :, 0].tolist() == [0, 128, 255]


def png_of_rows(width, height, has_alpha, rows, part_size=50):
    header = struct.pack(">2I5B", width, height, 8, 6 if has_alpha else 2, 0, 0, 0)
    stream = zlib.compress(rows)
    parts = [
        png_chunk(b"IDAT", stream[at : at + part_size]) for at in range(0, len(stream), part_size)
    ]
    return b"".join(
        [b"\x89PNG\r\n\x1a\n", png_chunk(b"IHDR", header), *parts, png_chunk(b"IEND", b"")]
    )


@pytest.mark.parametrize("has_alpha", [False, True])
@pytest.mark.parametrize("width", [1, 2, 37])
@pytest.mark.parametrize("largest", [2, 255])  # small steps make ties for the Paeth filter
def test_every_png_filter_gives_what_pillow_gives(has_alpha, width, largest):
    random = np.random.default_rng(width)
    for first_filter in range(5):
        rows = random.integers(0, largest + 1, (60, 1 + width * (3 + has_alpha)), np.uint8)
        rows[:, 0] = [first_filter, *random.integers(0, 5, 59)]
        data = png_of_rows(width, 60, has_alpha, rows.tobytes())
        assert np.array_equal(decoded(data), Image.open(io.BytesIO(data)).convert("RGBA"))


def test_a_png_file_may_hold_data_past_its_last_row_but_no_unknown_filter():
    assert decoded(png_of_rows(1, 1, False, bytes([0, *RED, 7, 7]))).tolist() == [[[*RED, 255]]]
    with pytest.raises(FormatError):
        decoded(png_of_rows(1, 1, False, bytes([5, *RED])))


def test_a_jpeg_file_may_have_stray_bytes_but_must_not_be_cut():
    whole = encoded(np.random.default_rng(0).integers(0, 256, (32, 32, 3), np.uint8), "JPEG")
    expected = Image.open(io.BytesIO(whole)).convert("RGBA")
    assert np.array_equal(decoded(whole), expected)
    assert np.array_equal(decoded(whole.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)), expected)
    with pytest.raises(FormatError):
        decoded(whole[:-200])


@pytest.mark.parametrize(
    ("depth", "kind", "key", "row"),
    [
        (1, 0, "0001", "80"),
        (2, 0, "0001", "60"),
        (4, 0, "0007", "78"),
        (8, 0, "0007", "0708"),
        (16, 0, "c811", "c811 1100"),
        (8, 2, "00c8 0064 0032", "c86432 112233"),
        (16, 2, "c811 6422 3233", "c81164223233 110022003300"),
    ],
)
def test_a_png_colour_key_of_any_depth_hides_the_first_of_two_pixels(depth, kind, key, row):
    chunks = (
        png_chunk(b"IHDR", struct.pack(">2I2B3x", 2, 1, depth, kind)),
        png_chunk(b"tRNS", bytes.fromhex(key)),
        png_chunk(b"IDAT", zlib.compress(b"\0" + bytes.fromhex(row))),
        png_chunk(b"IEND", b""),
    )
    data = b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
    assert open_picture(data).decode().pixels[0, :, 3].tolist() == [0, 255]
