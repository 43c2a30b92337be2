"""A window that changes its mode, size and display, and holds the pointer, on real desktops."""

from contextlib import closing, contextmanager

import pytest
from PIL import Image
from Xlib import X, Xatom
from Xlib.display import Display

from harness import Blitz
from window.desktops import HEIGHT, WIDTH, answer, eventually, wayland, x11

# The keys 1 to 4 choose a mode.
PROGRAM = """
    AppTitle "Changes" : AppIcon "icon.png"
    Graphics3D 200, 150, 0, 2
    CameraClsColor CreateCamera(), 255, 0, 255
    DisableClose
    Repeat
        key$ = Chr(GetKey())
        Select key
        Case "1", "2", "3", "4" : SetWindowMode Int(key)
        Case "g" : ResizeGraphics 300, 100
        Case "h" : ResizeGraphics 100, 50
        Case "w" : ResizeGraphics DesktopWidth(), DesktopHeight()
        Case "f" : follows = True
        Case "n" : SetWindowDisplay GetWindowDisplay() Mod CountDisplays() + 1
        Case "l" : LockMouse
        Case "u" : UnlockMouse
        Case "r" : RawInput True : looks = True
        Case "p" : looks = False
        Case "e" : EnableClose
        Case "s" : Print WindowWidth() + " " + WindowHeight()
        Case "m" : Print MouseX() + " " + MouseY()
        Case "v" : Print x + " " + y : x = 0 : y = 0
        Case "d"
            d = GetWindowDisplay() : Write d + " " + CountDisplays() + " "
            Print DisplayWidth(d) + " " + DisplayHeight(d) + " " + Int(DisplayScale(d) * 100)
        Case "o" : Print "watching" : While InFocus() : Delay 5 : Wend : Print "away"
        End Select
        If follows Then ResizeGraphics WindowWidth(), WindowHeight()
        If looks Then x = x + MouseXSpeed() : y = y + MouseYSpeed()
        If CloseRequested() Then Print "asked to close"
        RenderWorld : Flip : Delay 1
    Forever
"""
FILLED = HEIGHT * 4 // 3, HEIGHT


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    Image.new("RGBA", (2, 2), (10, 20, 30, 128)).save(folder / "icon.png")
    return Blitz(folder).build(PROGRAM)


class Game:
    def __init__(self, desktop, process, box):
        self.desktop, self.process, self.box = desktop, process, box

    def press(self, key):
        self.desktop.xdotool("key", key)

    def ask(self, key):
        self.press(key)
        return tuple(map(int, answer(self.process).split()))

    def change(self, key, *size):
        self.press(key)
        return self.desktop.await_size(*size)

    def await_window(self, *size):
        eventually(lambda: self.ask("s") == size)


@contextmanager
def playing(desktop, executable, scale=1):
    desktop.await_emptiness()
    with desktop.start(executable) as process:
        size = 200 * scale, 150 * scale
        box = desktop.await_size(*size)
        desktop.focus(box)
        if desktop.compositor and box.x < 50:
            # Weston shifts an X11 window by its shadow after each full screen, so it needs room.
            drag = "mousedown", 1, "mousemove", box.x + 350, box.y + 260, "mouseup", 1
            desktop.xdotool("keydown", "Super_L", *drag, "keyup", "Super_L")
            box = eventually(lambda: (box := desktop.await_size(*size)).x > 300 and box)
        yield Game(desktop, process, box)


def test_every_mode_and_a_new_size_keep_the_world(desktop, executable):
    with playing(desktop, executable) as game:
        game.change("1", *FILLED)
        game.await_window(WIDTH, HEIGHT)
        desktop.point_at(WIDTH // 2 + 41, HEIGHT // 2 + 81)
        eventually(lambda: game.ask("m") == (110, 95))
        game.change("4", 200, 150)
        game.await_window(200, 150)
        game.change("g", 300, 100)
        game.await_window(300, 100)
        game.press("w")
        assert desktop.await_size(WIDTH, HEIGHT)[:2] == (0, 0)
        game.change("g", 300, 100)


def test_a_screen_that_follows_its_window_returns_from_the_full_screen(desktop, executable):
    with playing(desktop, executable) as game:
        game.press("3")
        game.press("f")
        for _ in range(2):
            game.change("1", WIDTH, HEIGHT)
            game.change("3", 200, 150)
        game.await_window(200, 150)


def test_raw_speeds_are_unbounded_and_the_pointer_comes_back(desktop, executable):
    with playing(desktop, executable) as game:
        game.press("r")
        game.ask("v")
        game.ask("v")
        flick = 500 if desktop.pointer()[0] < WIDTH // 2 else -500
        desktop.xdotool("mousemove_relative", "--", flick, 7, "sleep", 0.2)
        assert game.ask("v") == (flick, 7)
        game.press("p")

        def is_free():
            desktop.point_at(game.box.x + 11, game.box.y + 20)
            return game.ask("m") == (11, 20)

        eventually(is_free)


def test_a_locked_pointer_stays_inside(desktop, executable):
    with playing(desktop, executable) as game:
        game.press("l")
        game.ask("m")
        desktop.xdotool("mousemove_relative", 300, 0, "sleep", 0.2)
        desktop.xdotool("mousemove_relative", "--", -20, 0, "sleep", 0.2)
        x, y = game.ask("m")
        assert 179 <= x <= 190 and y == 60  # Weston counts the border as inside


def test_a_wayland_full_screen_goes_from_display_to_display(executable):
    size = WIDTH // 2, WIDTH * 3 // 8
    with wayland(monitors=2) as desktop, playing(desktop, executable) as game:
        side = game.change("1", *size).x
        for _ in range(2):
            assert game.ask("d") == (1 + (side > 0), 2, WIDTH // 2, HEIGHT, 100)
            game.press("n")
            side = WIDTH // 2 - side
            eventually(lambda side=side: desktop.await_size(*size).x == side)


def wayland_at_scale_2():
    return wayland(scale=2)


@contextmanager
def x11_at_192_dpi():
    with x11() as desktop:
        with closing(Display(desktop.display)) as connection:
            root = connection.screen().root
            root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t192\n")
            connection.sync()
        yield desktop


@pytest.mark.parametrize("system", [x11_at_192_dpi, wayland_at_scale_2])
def test_sizes_are_pixels_on_a_scaled_desktop(system, executable):
    with system() as desktop, playing(desktop, executable, scale=2) as game:
        assert game.ask("d") == (1, 1, WIDTH, HEIGHT, 200)
        game.press("f")
        game.ask("s")
        assert game.ask("s") == (400, 300)
        assert game.ask("m") == pytest.approx((50, 60), abs=1)


class TestOnX11:
    @pytest.fixture(scope="class")
    @classmethod
    def desktop(cls):
        with x11() as started:
            yield started

    @pytest.fixture
    def game(self, desktop, executable):
        with playing(desktop, executable) as started:
            started.window = desktop.xdotool("getactivewindow")
            yield started

    def numbers(self, game, name):
        with closing(Display(game.desktop.display)) as server:
            window = server.create_resource_object("window", int(game.window))
            return list(window.get_full_property(server.get_atom(name), X.AnyPropertyType).value)

    def test_the_icon(self, game):
        width, height, *pixels = self.numbers(game, "_NET_WM_ICON")  # Wine enlarges it
        assert set(pixels[: width * height]) == {0x800A141E}

    def test_the_window_keeps_its_place_as_its_border_comes_and_goes(self, game, desktop):
        desktop.xdotool("windowmove", "--sync", game.window, 100, 200)
        box = eventually(lambda: (box := desktop.await_size(200, 150)).x < 200 and box)
        for key in "421412132":
            game.press(key)
            game.ask("s")
            is_bare = key in "14"
            eventually(lambda bare=is_bare: any(self.numbers(game, "_NET_FRAME_EXTENTS")) != bare)
            eventually(lambda key=key: key in "14" or desktop.box() == box)

    def test_the_size_that_the_player_chose_outlasts_the_full_screen(self, game, desktop):
        game.press("3")
        game.ask("s")
        desktop.xdotool("windowsize", "--sync", game.window, 500, 210)
        game.await_window(500, 210)
        game.change("f", 500, 210)
        game.change("1", WIDTH, HEIGHT)
        game.change("3", 500, 210)

    def test_a_new_screen_sizes_a_resizable_window_until_the_player_does(self, game, desktop):
        game.press("3")
        game.change("g", 300, 100)
        desktop.xdotool("windowsize", "--sync", game.window, 500, 210)
        game.await_window(500, 210)
        game.change("h", 420, 210)
        assert game.ask("s") == (500, 210)

    def test_a_maximised_window_is_so_again_after_the_full_screen(self, game, desktop):
        game.press("3")
        game.press("f")
        game.ask("s")
        desktop.xdotool("mousemove", game.box.x + 80, game.box.y - 8, "click", "--repeat", 2, 1)
        size = eventually(lambda: (size := game.ask("s"))[0] == WIDTH and size)
        game.change("1", WIDTH, HEIGHT)
        game.change("3", *size)

    def test_the_close_button(self, game):
        game.press("alt+F4")
        assert answer(game.process) == "asked to close"
        game.press("e")
        game.ask("s")
        game.press("alt+F4")
        assert game.process.wait(30) == 0

    def test_the_lock_gives_way_to_another_window_and_resumes(self, game, desktop, executable):
        def can_leave():
            desktop.xdotool("mousemove", 5, 5)
            return desktop.pointer() == (5, 5)

        game.press("l")
        game.press("o")
        assert answer(game.process) == "watching"
        assert not can_leave()
        with desktop.start(executable):
            assert answer(game.process) == "away"
            eventually(can_leave)
            desktop.xdotool("windowactivate", "--sync", game.window)
            eventually(lambda: not can_leave())
            game.press("u")
            eventually(can_leave)
