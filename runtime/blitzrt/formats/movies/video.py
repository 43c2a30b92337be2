"""AVI, MPEG and their kin, through PyAV, which is optional."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from av.container import InputContainer
from PIL import Image

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import Decoder, Samples
from blitzrt.formats.movies.base import Film, Frame, check_size
from blitzrt.formats.pictures.base import MAX_SIDE

# Only containers that hold their own data: FFmpeg would also follow a playlist to other files.
OPTIONS = {
    "format_whitelist": "avi,mpeg,mpegvideo,asf,mov,matroska,ogg",
    "protocol_whitelist": "file",
}
DEFAULT_FRAME_RATE = 25
# Before version 19, which needs Python 3.12, a title that is not UTF-8 was an error by default.
ANY_TITLE: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)


def open_container(path: Path) -> InputContainer:
    try:
        container = av.open(f"file:{path}", container_options=OPTIONS, **ANY_TITLE)
    except av.FFmpegError as error:
        raise FormatError("it is not a movie of a known format") from error
    return cast(InputContainer, container)


def open_video(path: Path) -> Film:
    container = open_container(path)
    streams = container.streams
    if not streams.video or (codec := streams.video[0].codec_context) is None:
        raise FormatError("it holds no pictures of a known format")
    width, height = codec.width, codec.height
    check_size(width, height)
    codec.options = {"max_pixels": str(MAX_SIDE**2)}
    # Sound is read ahead on another thread, so it gets a reader of its own.
    sound = SoundTrack(open_container(path)) if streams.audio else None
    return Film(width, height, frames(container, width, height), sound)


def frames(container: InputContainer, width: int, height: int) -> Generator[Frame, None, None]:
    stream = container.streams.video[0]
    period = 1 / float(stream.guessed_rate or DEFAULT_FRAME_RATE)
    origin, end = None, 0.0
    with container, suppress(av.FFmpegError):
        for frame in container.decode(stream):
            if frame.pts is not None:
                origin = frame.time - end if origin is None else origin
                end = max(end, frame.time - origin)
            end += period
            yield Frame(end, partial(to_picture, frame, width, height))


def to_picture(frame: av.VideoFrame, width: int, height: int) -> Image.Image:
    return Image.fromarray(frame.to_ndarray(width=width, height=height, format="rgb24"))


class SoundTrack(Decoder):
    def __init__(self, container: InputContainer) -> None:
        self._container = container
        self._blocks = self._decode()
        self._left: Samples = np.empty((0, 2), np.int16)

    def _decode(self) -> Generator[Samples, None, None]:
        resampler = av.AudioResampler("s16", "stereo", self.rate)
        with suppress(av.FFmpegError, ValueError):
            for frame in chain(self._container.decode(audio=0), [None]):  # which flushes it
                for block in resampler.resample(frame):
                    yield np.asarray(block.to_ndarray(), np.int16).reshape(-1, 2)

    def read(self, frames: int) -> Samples:
        if not len(self._left):
            self._left = next(self._blocks, self._left)
        samples, self._left = self._left[:frames], self._left[frames:]
        return samples

    def close(self) -> None:
        self._blocks.close()
        self._container.close()
