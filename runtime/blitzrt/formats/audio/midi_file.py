"""Reads a MIDI or RMI file into one list of messages, each with its time."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import LONGEST_SONG_SECONDS

NOTE_OFF, NOTE_ON, KEY_PRESSURE, CONTROL, PROGRAM, PRESSURE, BEND, SYSEX = range(0x80, 0x100, 0x10)
SYSEX_END, META = 0xF7, 0xFF
TEMPO, END_OF_TRACK = b"\xff\x51", b"\xff\x2f"
USUAL_TEMPO = 500_000  # microseconds to a beat
RMI_HEADER_BYTES = 20
CHUNK_HEADER, DIVISION = struct.Struct(">4sI"), struct.Struct(">12xh")
MAX_BYTES = 16 << 20


class Score(NamedTuple):
    messages: list[tuple[float, bytes]]
    """In order, by their time in seconds. Each starts with its status byte."""
    seconds: float
    """Until the last track ends."""


def is_midi(data: bytes) -> bool:
    return data.startswith(b"MThd") or (data.startswith(b"RIFF") and data[8:12] == b"RMID")


def tracks_of(data: bytes) -> Iterator[bytes]:
    start = 0
    while start + CHUNK_HEADER.size <= len(data):
        name, size = CHUNK_HEADER.unpack_from(data, start)
        start += CHUNK_HEADER.size + size
        if name == b"MTrk":
            yield data[start - size : start]


def read_number(track: bytes, at: int) -> tuple[int, int]:
    """Return one of up to four times seven bits, and where it ends."""
    number = 0
    for end in range(at, at + 4):
        number = number << 7 | track[end] & 0x7F
        if track[end] < 0x80:
            return number, end + 1
    raise IndexError


def read_track(track: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each tick and message, as far as the track is whole. Sizes are left out."""
    tick = at = running = 0
    with suppress(IndexError):
        while True:
            delay, at = read_number(track, at)
            tick += delay
            status = track[at] if track[at] >= NOTE_OFF else running
            at += track[at] >= NOTE_OFF
            head = bytes([status])
            if NOTE_OFF <= status < SYSEX:
                running, size = status, 1 if PROGRAM <= status < BEND else 2
            elif status == META:
                head += track[at : at + 1]
                size, at = read_number(track, at + 1)
            elif status in (SYSEX, SYSEX_END):
                size, at = read_number(track, at)
            else:
                return
            body, at = track[at : at + size], at + size
            if len(body) < size:
                return
            if status >= SYSEX or body.isascii():
                yield tick, head + body
            if head == END_OF_TRACK:
                return


def tick_seconds(division: int, tempo: int) -> float:
    if division < 0:  # film frames a second, negated, and ticks to a frame
        rate = -(division >> 8)
        return 1 / (29.97 if rate == 29 else rate) / max(division & 0xFF, 1)
    return tempo / 1e6 / max(division, 1)


def read_score(data: bytes) -> Score:
    """Raises FormatError."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"the limit for MIDI is {MAX_BYTES:,} bytes")
    data = data[RMI_HEADER_BYTES:] if data.startswith(b"RIFF") else data
    (division,) = DIVISION.unpack_from(data.ljust(DIVISION.size))
    events = [event for track in tracks_of(data) for event in read_track(track)]
    events.sort(key=itemgetter(0))
    messages, seconds, previous, step = [], 0.0, 0, tick_seconds(division, USUAL_TEMPO)
    for tick, message in events:
        seconds, previous = min(seconds + (tick - previous) * step, LONGEST_SONG_SECONDS), tick
        if message[0] <= SYSEX:
            messages.append((seconds, message))
        elif message.startswith(TEMPO):
            step = tick_seconds(division, int.from_bytes(message[2:5], "big"))
    if not seconds:
        raise FormatError("the MIDI file is damaged or empty")
    return Score(messages, seconds)
