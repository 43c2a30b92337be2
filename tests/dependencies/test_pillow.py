"""What blitzrt.pillow_internals assumes of Pillow."""

import io
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFile, ImageFont

from blitzrt import pillow_internals as internals

NOISE = np.random.default_rng(1).integers(0, 256, (256, 256, 3), np.uint8)


def saved(format_name, **options):
    file = io.BytesIO()
    Image.fromarray(NOISE).save(file, format_name, **options)
    return file.getvalue()


def test_a_reader_can_be_had_without_importing_the_others():
    probe = """if True:
        import sys
        from blitzrt.pillow_internals import open_as
        image = open_as("PPM", "PIL.PpmImagePlugin", b"P5 2 1 255 AB", 1024)
        print(image.tobytes(), *(name for name in sys.modules if name.endswith("ImagePlugin")))
    """
    printed = subprocess.check_output([sys.executable, "-c", probe], text=True)
    assert printed == "b'AB' PIL.PpmImagePlugin\n"


def test_the_decoder_is_fed_in_blocks_of_the_size_given():
    image = internals.open_as("JPEG", "PIL.JpegImagePlugin", saved("JPEG"), 1234)
    read, sizes = image.load_read, set()
    image.load_read = lambda size: sizes.add(size) or read(size)
    image.load()
    assert sizes == {1234}


@pytest.mark.parametrize("format_name", ["JPEG", "TGA"])
def test_rgb_is_decoded_into_lent_memory_as_opaque_rgba(format_name):
    data, memory = saved(format_name), np.zeros((256, 256, 4), np.uint8)
    assert internals.decode_into(Image.open(io.BytesIO(data)), memory)
    assert np.array_equal(memory, Image.open(io.BytesIO(data)).convert("RGBA"))


def test_an_image_that_is_not_read_only_is_changed_in_place():
    memory = bytearray(8)
    internals.writable_image(memory, (2, 1)).paste((1, 2, 3, 4), (1, 0, 2, 1))
    assert list(memory) == [0, 0, 0, 0, 1, 2, 3, 4]


def test_the_tga_decoder_takes_any_run_in_a_single_row_and_keeps_the_order_of_bytes():
    header = struct.pack("<BBB9xHHBB", 2, 0, 10, 2, 2, 24, 0) + b"id"
    data = header + b"\x82abc" + b"\x00xyz"
    image = Image.open(io.BytesIO(data), formats=["TGA"])
    assert internals.expand_tga_runs(image, data, 24) == (20, b"abcabcabcxyz")


def test_the_block_that_a_progressive_jpeg_must_fit_can_be_enlarged():
    usual, options = ImageFile.MAXBLOCK, {"progressive": True, "quality": 94, "subsampling": 0}
    with pytest.raises(OSError):
        saved("JPEG", **options)
    with internals.larger_encoder_block(NOISE.nbytes):
        assert Image.open(io.BytesIO(saved("JPEG", **options))).size == (256, 256)
    assert usual == ImageFile.MAXBLOCK


def test_a_mask_is_the_ink_that_text_is_drawn_with():
    font, drawn, pasted = ImageFont.load_default(20), *(Image.new("L", (60, 40)) for _ in "ab")
    pen = ImageDraw.Draw(drawn)
    pen.fontmode = "1"
    pen.text((10, 30), "jR", 255, font, anchor="ls")
    mask, (x, y) = internals.text_mask(font, "jR")
    pasted.paste(mask, (10 + x, 30 + y))
    assert drawn.getbbox() and pasted == drawn
