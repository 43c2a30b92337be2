from harness import read_picture


def await_ready(process):
    assert process.stdout.readline() == "ready\n", process.stderr.read()


def assert_nothing_is_lost(folder, saves=0):
    assert (folder / "log.txt").read_bytes() == b"kept\r\n"
    for number in range(1, saves + 1):
        assert read_picture(folder / f"{number}.png").shape == (512, 512, 3)
    assert not list(folder.glob(".*.part"))
