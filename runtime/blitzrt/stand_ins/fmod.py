"""The streams of FMOD 3. As there, a bad handle is no error, and a failure gives 0."""

from collections.abc import Callable

from blitzrt.audio.streams import Streams
from blitzrt.media_files import noting_failure, read_file
from blitzrt.native import lib, resolve_path
from blitzrt.stand_ins import exported
from blitzrt.structures import require_room

FSOUND_LOOP_NORMAL, FSOUND_LOADMEMORY = 2, 0x8000
FSOUND_STEREOPAN = -1
FULL = 255
NO_CHANNEL = -1


def for_each(channels: list[int], command: Callable[..., None], *arguments: float) -> bool:
    for channel in channels:
        command(channel, *arguments)
    return bool(channels)


@exported("FSOUND_Init")
def init() -> int:
    """Gives 1. Streams share the mixer of Blitz's own sounds, whatever rate is asked for."""
    return True


@exported("FSOUND_Close")
def close(sound_streams: Streams) -> None:
    """Stops and closes every stream."""
    for handle in list(sound_streams.by_handle):
        stream_close(sound_streams, handle)


@exported("FSOUND_Stream_Open")
def stream_open(
    sound_streams: Streams, source: bytes | memoryview | int, mode: int, offset: int, length: int
) -> int:
    """Opens any file that `PlayMusic` plays, or with the mode $8000 a bank. The mode 2 loops."""
    if isinstance(source, int):
        return 0
    if isinstance(source, memoryview) and mode & FSOUND_LOADMEMORY:
        with noting_failure("a bank", "play"):
            data = bytes(require_room(source, length or len(source)))
            return sound_streams.open(data, bool(mode & FSOUND_LOOP_NORMAL))
        return 0
    file = bytes(source).partition(b"\0")[0]
    with noting_failure(file, "play"):
        data = read_file(resolve_path(file))[offset:][: length or None]
        return sound_streams.open(data, bool(mode & FSOUND_LOOP_NORMAL))
    return 0


@exported("FSOUND_Stream_Play", "FSOUND_Stream_PlayEx")
def stream_play(sound_streams: Streams, channel: int, handle: int, _dsp: int, paused: bool) -> int:
    """Plays a stream on a channel, or with -1 on a free one. Gives the channel, or -1."""
    if not (stream := sound_streams.by_handle.get(handle)):
        return NO_CHANNEL
    voice = sound_streams.play(stream, channel)
    if paused:
        lib.bb_PauseChannel(voice.channel)
    return voice.handle


@exported("FSOUND_Stream_Stop")
def stream_stop(sound_streams: Streams, handle: int) -> int:
    """Stops a stream."""
    if stream := sound_streams.by_handle.get(handle):
        sound_streams.stop(stream)
    return bool(stream)


@exported("FSOUND_Stream_Close")
def stream_close(sound_streams: Streams, handle: int) -> int:
    """Stops and frees a stream."""
    return stream_stop(sound_streams, handle) and bool(sound_streams.by_handle.pop(handle))


@exported("FSOUND_Stream_GetLengthMs")
def stream_length(sound_streams: Streams, handle: int) -> int:
    """Gives a stream's length in milliseconds."""
    stream = sound_streams.by_handle.get(handle)
    return stream.millisecs if stream else 0


@exported("FSOUND_Stream_GetTime")
def stream_time(sound_streams: Streams, handle: int) -> int:
    """Gives how far a stream has played, in milliseconds."""
    if not (stream := sound_streams.by_handle.get(handle)):
        return 0
    return stream.start or int(lib.bb_ChannelPosition(sound_streams.channel_of(stream)))


@exported("FSOUND_Stream_SetTime")
def stream_set_time(sound_streams: Streams, handle: int, millisecs: int) -> int:
    """Makes a stream go on, or begin, from so many milliseconds."""
    if stream := sound_streams.by_handle.get(handle):
        sound_streams.seek(stream, max(millisecs, 0))
    return bool(stream)


@exported("FSOUND_IsPlaying")
def is_playing(sound_streams: Streams, channel: int) -> int:
    """Tells whether a channel is playing or paused, rather than over."""
    return any(map(lib.bb_ChannelPlaying, sound_streams.channels(channel)))


@exported("FSOUND_StopSound")
def stop_sound(sound_streams: Streams, channel: int) -> int:
    """Stops a channel. Here and in the functions that set something, -3 stands for all streams."""
    return for_each(sound_streams.channels(channel), lib.bb_StopChannel)


@exported("FSOUND_SetVolume", "FSOUND_SetVolumeAbsolute")
def set_volume(sound_streams: Streams, channel: int, volume: int) -> int:
    """Sets a channel's volume, from 0 to 255."""
    return for_each(sound_streams.channels(channel), lib.bb_ChannelVolume, volume / FULL)


@exported("FSOUND_GetVolume")
def get_volume(sound_streams: Streams, channel: int) -> int:
    """Gives a channel's volume."""
    volumes = map(lib.bb_GetChannelVolume, sound_streams.channels(channel))
    return round(FULL * float(next(volumes, 0)))


@exported("FSOUND_SetPan")
def set_pan(sound_streams: Streams, channel: int, pan: int) -> int:
    """Sets where a channel is heard, from 0 (left) to 255 (right); -1 is the middle."""
    place = 0 if pan == FSOUND_STEREOPAN else 2 * min(max(pan, 0), FULL) / FULL - 1
    return for_each(sound_streams.channels(channel), lib.bb_ChannelPan, place)


@exported("FSOUND_SetFrequency")
def set_frequency(sound_streams: Streams, channel: int, hertz: int) -> int:
    """Sets a channel's samples a second."""
    return for_each(sound_streams.channels(channel), lib.bb_ChannelPitch, hertz)


@exported("FSOUND_SetPaused")
def set_paused(sound_streams: Streams, channel: int, paused: bool) -> int:
    """Holds a channel where it is, or with 0 lets it go on."""
    command = lib.bb_PauseChannel if paused else lib.bb_ResumeChannel
    return for_each(sound_streams.channels(channel), command)


@exported("FSOUND_GetPaused")
def get_paused(sound_streams: Streams, channel: int) -> int:
    """Tells whether a channel is held."""
    return any(map(lib.bb_ChannelPaused, sound_streams.channels(channel)))
