"""A message box in any script, for X11, whose own fonts have little but Latin."""

from collections.abc import Sequence
from contextlib import ExitStack
from io import BytesIO
from itertools import groupby
from typing import Any
from unicodedata import bidirectional

from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from blitzrt.fonts.faces import Face, find_face, find_face_with
from blitzrt.fonts.font import built_in_face, has_character, is_scalable
from blitzrt.window.area import Area
from blitzrt.window.library import Handle, sdl, surface_of
from blitzrt.window.monitor import Monitor
from blitzrt.window.platform import WindowSystem

EM = 14
# As in SDL's own message boxes.
PAPER, INK, BUTTON = "#383635", "#d1cfcd", "#696663"


class Lettering:
    """Unlike a program's fonts, these join and order letters if the system has FriBiDi."""

    def __init__(self, em: int) -> None:
        self._em = em
        self._fonts: dict[Face, FreeTypeFont] = {}
        self._open(find_face("", bold=False, italic=False))

    def _open(self, face: Face | None) -> FreeTypeFont:
        face = face if face and is_scalable(face) else built_in_face()
        if face not in self._fonts:
            source = BytesIO(face.file) if isinstance(face.file, bytes) else face.file
            self._fonts[face] = ImageFont.truetype(source, self._em, face.number)
        return self._fonts[face]

    def runs(self, line: str) -> list[tuple[FreeTypeFont, str]]:
        """From left to right."""
        font = next(iter(self._fonts.values()))

        def font_for(character: str) -> FreeTypeFont:
            nonlocal font
            fonts = self._fonts.values() if character.isalpha() else (font, *self._fonts.values())
            found = next((each for each in fonts if has_character(each, character)), None)
            return (font := found or self._open(find_face_with(character)))

        runs = [(chosen, "".join(run)) for chosen, run in groupby(line, font_for)]
        direction = next(map(bidirectional, filter(str.isalpha, line)), "L")
        return runs[::-1] if direction in ("R", "AL") else runs


class DrawnDialog:
    def __init__(
        self, system: WindowSystem, text: str, labels: Sequence[str], default: str, escape: str
    ) -> None:
        self._system = system
        self._keys = dict.fromkeys((sdl.SDLK_RETURN, sdl.SDLK_KP_ENTER), default)
        self._keys[sdl.SDLK_ESCAPE] = escape if escape in labels else ""
        self._pressed: object = None

        em = round(EM * max(Monitor(system).scale, 1))
        lettering, leading, button_width = Lettering(em), em * 3 // 2, 7 * em
        lines = [lettering.runs(line) for line in text.splitlines()]
        widths = [sum(font.getlength(run) for font, run in line) for line in lines]
        row_width, row_top = len(labels) * (button_width + em) - em, len(lines) * leading + 2 * em
        width = int(max([*widths, row_width, 16 * em])) + 2 * em
        self._picture = Image.new("RGBA", (width, row_top + 3 * em), PAPER)
        pen = ImageDraw.Draw(self._picture)
        for number, line in enumerate(lines):
            x: float = em
            for font, run in line:
                pen.text((x, 2 * em + number * leading), run, INK, font, anchor="ls")
                x += font.getlength(run)
        lefts = range((width - row_width) // 2, width, button_width + em)
        self._buttons = {
            label: Area(left, row_top, button_width, 2 * em)
            for label, left in zip(labels, lefts, strict=False)
        }
        for label, area in self._buttons.items():
            pen.rectangle(area.edges, BUTTON, INK if label == default else None)
            font, _ = lettering.runs(label)[0]
            pen.text((area.x + button_width / 2, area.y + em), label, INK, font, anchor="mm")

    def show(self, title: str) -> str | None:
        """Return the label of the chosen button, "" if it was closed, or None if it fails."""
        middle = sdl.SDL_WINDOWPOS_CENTERED_DISPLAY(Monitor(self._system).index)
        place = middle, middle, *self._picture.size
        if not (window := sdl.SDL_CreateWindow(title.encode(), *place, sdl.SDL_WINDOW_HIDDEN)):
            return None
        with ExitStack() as undoing:
            undoing.callback(sdl.SDL_PumpEvents)  # which sends the next on its way
            undoing.callback(sdl.SDL_DestroyWindow, window)
            undoing.callback(sdl.SDL_ShowCursor, sdl.SDL_ShowCursor(sdl.SDL_QUERY))
            undoing.callback(sdl.SDL_SetRelativeMouseMode, sdl.SDL_GetRelativeMouseMode())
            sdl.SDL_SetRelativeMouseMode(False)
            sdl.SDL_ShowCursor(True)
            if self._system.game_window:
                sdl.SDL_SetWindowModalFor(window, self._system.game_window)
            sdl.SDL_ShowWindow(window)
            return self._await_answer(window)

    def _await_answer(self, window: Handle) -> str:
        """What has happened to the game's window is put back, for the game to hear of."""
        for_the_game, answer = [], None
        while answer is None and sdl.SDL_WaitEvent(event := sdl.SDL_Event()):
            if event.type == sdl.SDL_QUIT:  # the display is lost
                answer = ""
            if event.type != sdl.SDL_QUIT and event.window.windowID == sdl.SDL_GetWindowID(window):
                answer = self._on_event(window, event)
            elif event.type != sdl.SDL_MOUSEMOTION:
                for_the_game.append(event)
        for event in for_the_game:
            sdl.SDL_PushEvent(event)
        return answer or ""

    def _on_event(self, window: Handle, event: Any) -> str | None:
        """It takes a whole stroke or click, since the player may be holding something down."""
        match event.type:
            case sdl.SDL_WINDOWEVENT if event.window.event == sdl.SDL_WINDOWEVENT_CLOSE:
                return ""
            case sdl.SDL_WINDOWEVENT if event.window.event == sdl.SDL_WINDOWEVENT_EXPOSED:
                with surface_of(self._picture.tobytes(), *self._picture.size) as surface:
                    sdl.SDL_BlitSurface(surface, None, sdl.SDL_GetWindowSurface(window), None)
                sdl.SDL_UpdateWindowSurface(window)
            case sdl.SDL_KEYDOWN if not event.key.repeat:
                self._pressed = event.key.keysym.sym
            case sdl.SDL_KEYUP if event.key.keysym.sym == self._pressed:
                return self._keys.get(self._pressed)
            case sdl.SDL_MOUSEBUTTONDOWN:
                self._pressed = self._button_at(event.button)
            case sdl.SDL_MOUSEBUTTONUP if self._button_at(event.button) == self._pressed:
                return self._button_at(event.button)
        return None

    def _button_at(self, click: Any) -> str | None:
        point = Area(click.x, click.y, 1, 1)
        return next((label for label, area in self._buttons.items() if area.covers(point)), None)
