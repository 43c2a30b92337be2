from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/loading_screen.bb"


def test_the_loading_screen_gives_way_to_rocks_and_leaves_no_files(blitz, monkeypatch):
    temporary = blitz.folder / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    # How many frames the loading takes is up to the threads, so the first of the scene ends it.
    source = EXAMPLE.read_text().replace("ROCK_COUNT = 24", "ROCK_COUNT = 4")
    picture = blitz.picture(source.replace("Wend\nEnd\n", "End\nWend\n"))
    assert picture[0, 0].tolist() == [0, 0, 0]
    assert 0.005 < picture.any(axis=2).mean() < 0.2
    assert not list(temporary.iterdir())
