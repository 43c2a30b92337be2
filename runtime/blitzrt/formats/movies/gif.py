"""GIF animations, through Pillow."""

import io
import itertools
from collections.abc import Generator
from contextlib import suppress
from functools import partial

from PIL import GifImagePlugin, Image, ImageSequence

from blitzrt.formats import FormatError
from blitzrt.formats.movies.base import Film, Frame, check_size
from blitzrt.formats.pictures.pillow import DEFAULT_DELAY, Codec, blaming_the_file

GIF = Codec("GIF", GifImagePlugin.__name__)


def open_gif(data: bytes) -> Film:
    with blaming_the_file(GIF):
        image = GifImagePlugin.GifImageFile(io.BytesIO(data))
    check_size(*image.size)
    return Film(*image.size, frames(image))


def frames(image: Image.Image) -> Generator[Frame, None, None]:
    size, repeats, milliseconds = image.size, image.info.get("loop"), 0
    with suppress(FormatError), blaming_the_file(GIF):
        for _ in itertools.count() if repeats == 0 else range(1 + (repeats or 0)):
            for frame in ImageSequence.Iterator(image):
                check_size(*frame.size)  # a frame may lie outside the picture, and enlarge it
                milliseconds += frame.info.get("duration") or DEFAULT_DELAY
                yield Frame(milliseconds / 1000, partial(on_black, frame.convert("RGBA"), size))


def on_black(frame: Image.Image, size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGB", size)
    picture.paste(frame, mask=frame)
    return picture
