"""The picture files in ../shared/data, against what independent decoders made of them."""

import csv

import numpy as np
import pytest

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container, is_gltf
from blitzrt.formats.pictures import open_picture
from blitzrt.formats.pictures.dds import BlockPicture


def open_listed(folder, listed):
    name, _, number = listed.partition("#")
    path = folder / name
    data = path.read_bytes()
    if is_gltf(data):
        container = Container(data, lambda neighbour: (path.parent / neighbour).read_bytes())
        data, name = container.image(int(number or 0))
    return open_picture(data, name)


def wrong_samples(row, pixels):
    for sample in row["samples"].split():
        place, color = sample.split("=")
        x, y = map(int, place.split(","))
        expected = np.array(list(bytes.fromhex(color)))
        alpha_only = expected[3] == 0 and "check alpha only" in row["notes"]
        channels = ["rgba".index(name) for name in ("a" if alpha_only else row["channels"])]
        if np.abs(pixels[y, x] - expected)[channels].max() > int(row["tolerance"]):
            yield f"{row['path']}: {sample}, not {bytes(pixels[y, x]).hex()}"


@pytest.fixture(scope="module")
def rows(shared):
    with (shared / "data/expected.tsv").open(newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("folder", ["dds", "pictures", "models"])
def test_files_decode_to_the_listed_pixels(shared, rows, folder):
    wrong = []
    for row in rows:
        if row["loads"] == "no" or not row["path"].startswith(folder):
            continue
        picture = open_listed(shared / "data", row["path"])
        pixels = picture.decode().pixels
        assert pixels.shape == (int(row["height"]), int(row["width"]), 4), row["path"]
        if isinstance(picture, BlockPicture):
            assert len(picture.levels) == int(row["mips"]), row["path"]
        wrong += wrong_samples(row, pixels)
    assert not wrong


def test_files_that_must_not_load_are_refused_by_their_header(shared, rows):
    refused = [row["path"] for row in rows if row["loads"] == "no"]
    assert refused
    for path in refused:
        with pytest.raises(FormatError, match=r"not read|flag 8192"):
            open_listed(shared / "data", path)


def test_a_program_reads_the_listed_pixels_from_every_texture(shared, rows, blitz):
    source, expected = ["Graphics3D 32, 32, 0, 2"], []
    for row in rows:
        samples = [sample.split("=") for sample in row["samples"].split()]
        sees_through = "a" in row["channels"] and any(color[6:] != "FF" for _, color in samples)
        source.append(f't = LoadTexture("{shared}/data/{row["path"]}", {1 + 2 * sees_through})')
        reads = "".join(
            f' + " " + Hex(ReadPixel({place}, TextureBuffer(t)))' for place, _ in samples
        )
        source.append(f'Print (t <> 0) + ""{reads} : FreeTexture t')
        expected.append((row, [place for place, _ in samples]))

    wrong = []
    for line, (row, places) in zip(blitz.lines("\n".join(source)), expected, strict=True):
        loaded, *colors = line.split()
        assert loaded == ("0" if row["loads"] == "no" else "1"), row["path"]
        pixels = {
            tuple(map(int, place.split(",")))[::-1]: np.roll(np.frombuffer(argb, np.uint8), -1)
            for place, argb in zip(places, map(bytes.fromhex, colors), strict=True)
        }
        wrong += wrong_samples(row, pixels)
    assert not wrong


def test_a_tga_with_unused_alpha_bytes_is_opaque(shared):
    bitmap = open_listed(shared / "data", "pictures/twelvemonkeys/FLAG_B32.TGA").decode()
    assert not bitmap.has_alpha
    assert (bitmap.pixels[..., 3] == 255).all()
