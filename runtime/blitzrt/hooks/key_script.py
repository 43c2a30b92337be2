"""The host's end of include/blitz/key_script.h."""

from blitzrt.key_script import KeyScript


def begin_scripted_frame(key_script: KeyScript, frame: int) -> None:
    key_script.begin(frame)


def end_scripted_frame(key_script: KeyScript, frame: int) -> None:
    key_script.end(frame)


def script_has_gamepads(key_script: KeyScript) -> bool:
    return key_script.has_gamepads
