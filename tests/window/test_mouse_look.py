"""MoveMouse with MouseXSpeed, under each window system."""

from contextlib import contextmanager

import pytest

import systems
from harness import Blitz
from window.desktops import HEIGHT, WIDTH, answer, eventually, x11

WINDOW, FULL_SCREEN = 2, 1
SIZES = {WINDOW: (320, 240), FULL_SCREEN: (HEIGHT * 4 // 3, HEIGHT)}

# L and C start the two kinds of mouse-look, M the menu, and O moves the pointer once.
GAME = """
    Graphics 320, 240, 0, Int(CommandLine())
    ClsColor 255, 0, 255 : Cls
    Repeat
        If KeyHit(38) Then way = 1 : MoveMouse 160, 120
        If KeyHit(46) Then way = 2 : MoveMouse 160, 120
        If KeyHit(50) Then way = 0
        If KeyHit(24) Then MoveMouse 40, 30
        If way = 1 Then x = x + MouseXSpeed() : y = y + MouseYSpeed()
        If way = 2 Then x = x + MouseX() - 160 : y = y + MouseY() - 120
        ; Events are also taken between the reading and the MoveMouse.
        Delay 5
        If KeyHit(57) Then due = 4
        If way Then MoveMouse 160, 120
        due = due - 1
        If due = 0
            If way Then Print x + " " + y Else Print MouseX() + " " + MouseY()
            x = 0 : y = 0 : Cls
        EndIf
        Flip
    Forever
"""


class Game:
    def __init__(self, desktop, process, box):
        self.desktop, self.process, self.box = desktop, process, box

    def ask(self):
        """Return the sums since the last time, or in the menu the pointer's place."""
        self.desktop.xdotool("key", "space")
        return tuple(map(int, answer(self.process).split()))

    def press(self, key):
        self.desktop.xdotool("key", key)
        return self.ask()

    def move(self, x, y, times=1):
        self.desktop.xdotool(*["mousemove_relative", "--", x, y, "sleep", 0.007] * times)
        return self.ask()


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("game")).build(GAME)


@contextmanager
def playing(desktop, executable, mode):
    desktop.await_emptiness()
    with desktop.start(executable, mode) as process:
        box = desktop.await_size(*SIZES[mode])
        desktop.focus(box)
        game = Game(desktop, process, box)
        game.ask()
        yield game


@pytest.mark.parametrize("mode", SIZES)
def test_it_is_exact_even_and_unbounded(desktop, executable, mode):
    with playing(desktop, executable, mode) as game:
        for way in "lc":
            assert game.press(way) == (0, 0)
            assert game.move(1, 1, times=20) == (20, 20)
            assert game.move(-1, -1, times=20) == (-20, -20)
            # The mouse that Weston is given stops at the edge of the screen.
            flick = 600 if desktop.pointer()[0] < WIDTH // 2 else -600
            assert game.move(flick, 0) == (flick, 0)
            assert game.move(-flick, 0) == (-flick, 0)
            assert game.ask() == (0, 0)


def test_a_menu_has_the_pointer_back_afterwards(desktop, executable):
    with playing(desktop, executable, WINDOW) as game:
        assert game.ask() == (50, 60)
        game.press("l")
        assert game.move(5, 0) == (5, 0)
        game.press("m")

        def is_free():
            for x in (12, 11):  # Wine reports no move to where it last saw the pointer
                desktop.point_at(game.box.x + x, game.box.y + 20)
            return game.ask() == (11, 20)

        eventually(is_free)


def test_one_move_mouse_leaves_the_pointer_where_it_was_put(desktop, executable):
    with playing(desktop, executable, WINDOW) as game:
        assert game.press("o") == (40, 30)
        assert game.ask() == (40, 30)


class TestOnX11:
    @pytest.fixture(scope="class")
    @classmethod
    def desktop(cls):
        with x11() as started:
            yield started

    def test_one_move_mouse_moves_the_real_pointer_and_leaves_it_free(self, desktop, executable):
        with playing(desktop, executable, WINDOW) as game:
            game.press("o")
            assert desktop.pointer() == (game.box.x + 40, game.box.y + 30)
            game.move(500, 0)
            assert desktop.pointer() == (game.box.x + 540, game.box.y + 30)

    def test_the_pointer_is_kept_only_while_the_game_has_the_focus(self, desktop, executable):
        with playing(desktop, executable, WINDOW) as game:
            window = desktop.xdotool("getactivewindow")
            game.press("l")
            assert game.move(3000, 0) == (3000, 0)
            assert game.box.x <= desktop.pointer()[0] < game.box.x + game.box.width

            with desktop.start(executable, WINDOW):
                eventually(lambda: desktop.xdotool("getwindowfocus", "-f") != window)
                other = desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Blitz")
                other = eventually(lambda: set(other.split()) - {window}).pop()
                desktop.xdotool("windowmove", "--sync", other, 0, 0)
                eventually(
                    lambda: desktop.xdotool("mousemove", 5, 5) or desktop.pointer() == (5, 5)
                )
                # Far from the middle of the game, which must not take that for a speed.
                desktop.xdotool("mousemove", game.box.x + 10, game.box.y + 10, "sleep", 0.1)
                desktop.xdotool("mousemove_relative", 7, 0, "sleep", 0.1)
                assert desktop.pointer() == (game.box.x + 17, game.box.y + 10)
                desktop.xdotool("windowactivate", "--sync", window)
                # Windows tells of a pointer that leaps out of a window as a move to its edge.
                assert game.ask() == (7, 0) or systems.on_windows()
                assert game.move(3000, 0) == (3000, 0)
