import itertools

import av
import numpy as np
import pytest
from PIL import Image

from blitzrt.formats import FormatError, MissingLibraryError, movies
from blitzrt.formats.movies import open_film
from sound_files import RATE, pitch_of, sine

COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
VIDEOS = [("avi", "mpeg4", "pcm_s16le"), ("avi", "msvideo1", "mp2"), ("mpg", "mpeg1video", "mp2")]


def write_gif(path, **options):
    first, *rest = (Image.new("RGB", (16, 8), color) for color in COLORS)
    first.save(path, save_all=True, append_images=rest, **options)
    return path


def write_video(path, codec="mpeg4", sound_codec="pcm_s16le"):
    """Each colour for 0.4 seconds, over a tone. Its title is not UTF-8."""
    with av.open(path, "w") as container:
        container.metadata["title"] = "Cafe film"
        video = container.add_stream(codec, 25, width=64, height=48)
        video.codec_context.pix_fmt = video.codec_context.codec.video_formats[0].name
        audio = container.add_stream(sound_codec, RATE, layout="mono")
        for color in np.repeat(COLORS, 10, axis=0):
            container.mux(
                video.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 48), tuple(color))))
            )
        tone = av.AudioFrame.from_ndarray(
            (sine(440, 1.2) * 32767).astype(np.int16)[None], "s16", "mono"
        )
        tone.rate = RATE
        container.mux([*audio.encode(tone), *video.encode(), *audio.encode()])
    path.write_bytes(path.read_bytes().replace(b"Cafe film", b"Caf\xe9 film"))
    return path


def test_gif_frames_and_their_times(tmp_path):
    film = open_film(write_gif(tmp_path / "a.gif", duration=[50, 0, 300]))
    assert (film.width, film.height, film.sound) == (16, 8, None)
    frames = [(frame.end, frame.picture().getpixel((3, 3))) for frame in film.frames]
    assert frames == list(zip([0.05, 0.15, 0.45], COLORS, strict=True))


@pytest.mark.parametrize(("repeats", "count"), [(2, 9), (0, 100)])
def test_a_gif_repeats_as_it_asks(tmp_path, repeats, count):
    film = open_film(write_gif(tmp_path / "a.gif", loop=repeats))
    assert len(list(itertools.islice(film.frames, 100))) == count


@pytest.mark.parametrize(("suffix", "codec", "sound_codec"), VIDEOS)
def test_video_frames_and_sound(tmp_path, suffix, codec, sound_codec):
    film = open_film(write_video(tmp_path / f"a.{suffix}", codec, sound_codec))
    assert (film.width, film.height) == (64, 48)
    frames = list(film.frames)
    assert [frame.end for frame in frames] == pytest.approx(np.arange(1, 31) / 25)
    seen = [frame.picture().getpixel((9, 9)) for frame in frames[5::10]]
    assert np.abs(np.subtract(seen, COLORS)).max() < 12
    samples = np.concatenate([film.sound.read(1000) for _ in range(200)])
    assert len(samples) / film.sound.rate == pytest.approx(1.2, abs=0.06)
    assert pitch_of(samples) == pytest.approx(440, abs=1)
    film.sound.close()


@pytest.mark.parametrize("write", [write_gif, write_video])
def test_a_movie_cut_short_is_refused_or_ends_early(tmp_path, write):
    path = write(tmp_path / ("a.gif" if write is write_gif else "a.avi"))
    whole, full_count = path.read_bytes(), len(list(open_film(path).frames))
    counts = []
    for length in np.geomspace(5, len(whole), 24).round().astype(int):
        path.write_bytes(whole[:length])
        try:
            counts.append(len([frame.picture() for frame in open_film(path).frames]))
        except FormatError:
            counts.append(0)
    assert (counts[0], max(counts), counts[-1]) == (0, full_count, full_count)


def test_a_playlist_is_not_followed(tmp_path):
    write_video(tmp_path / "a.avi")
    (tmp_path / "list.avi").write_text("ffconcat version 1.0\nfile a.avi\n")
    with pytest.raises(FormatError, match="not a movie"):
        open_film(tmp_path / "list.avi")


def test_without_the_extra_the_message_names_it(tmp_path, monkeypatch):
    monkeypatch.setattr(movies, "find_spec", lambda name: None)
    assert open_film(write_gif(tmp_path / "a.gif")).width == 16
    with pytest.raises(MissingLibraryError, match=r"blitzc\[movies\]"):
        open_film(write_video(tmp_path / "a.avi"))


def test_drawing_in_place_stretched_and_clipped(blitz):
    quarters = np.array([[COLORS[0], COLORS[1]], [COLORS[2], (255, 255, 255)]], np.uint8)
    picture = quarters.repeat(4, 0).repeat(8, 1)
    Image.fromarray(picture).save(blitz.folder / "Still.GIF", loop=0)
    screen = blitz.picture("""
        Graphics 100, 60, 0, 2 : ClsColor 9, 9, 9 : Cls
        movie = OpenMovie("still.gif")
        DrawMovie movie, 2, 3
        DrawMovie movie, 20, 20, MovieWidth(movie) * 2, MovieHeight(movie) * 4
        DrawMovie movie, 92, -4
        DrawMovie movie, $7FFFFFFF, $80000000, $7FFFFFFF, $7FFFFFFF : DrawMovie movie, 0, 0, 0, 0
        CloseMovie movie
    """)
    assert np.array_equal(screen[3:11, 2:18], picture)
    assert np.array_equal(screen[20:52:31, 20:52:31], quarters)
    assert np.array_equal(screen[:4, 92:], picture[4:, :8])
    assert (screen != 9).any(axis=2).sum() == 16 * 8 + 32 * 32 + 8 * 4


def test_a_movie_keeps_to_the_clock_and_ends(blitz):
    write_video(blitz.folder / "a.avi")
    *colors, length, after = blitz.lines("""
        Graphics 64, 48, 0, 2 : SetBuffer ImageBuffer(CreateImage(64, 48))
        start = MilliSecs()
        movie = OpenMovie("a.avi")
        While DrawMovie(movie)
            color = ReadPixel(9, 9) And $808080
            If color <> shown Then seen$ = seen + Right(Hex(color), 6) + Chr(10)
            shown = color : Delay 5
        Wend
        Print seen + (MilliSecs() - start)
        Print MoviePlaying(movie)
        CloseMovie movie
    """)
    assert colors == ["800000", "008000", "000080"]
    assert int(length) >= 1200
    assert after == "0"


def test_bad_files_and_handles(blitz):
    write_gif(blitz.folder / "a.gif", loop=0)
    process = blitz.run("""
        Print OpenMovie("none.avi") + OpenMovie("program.bb") + OpenMovie(".")
        CloseMovie 0
        movie = OpenMovie("a.gif") : Print MoviePlaying(movie) : CloseMovie movie
        DrawMovie movie
    """)
    assert process.stdout.splitlines() == ["0", "1"]
    assert "DrawMovie: movie does not exist" in process.stderr
