"""What streams sound like is in audio/test_mixing.py."""

import soundfile

from sound_files import RATE, sine
from stand_ins.declaring import declare

DECLS = """
    .lib "fmod.dll"
    Init%(rate, channels, flags) : "_FSOUND_Init@12"
    Open%(file$, mode, length) : "_FSOUND_Stream_Open@16"
    OpenBank%(bank*, mode, offset, length) : "_FSOUND_Stream_Open@16"
    Play%(channel, stream) : "_FSOUND_Stream_Play@8"
    PlayEx%(channel, stream, dsp, paused) : "_FSOUND_Stream_PlayEx@16"
    Halt%(stream) : "_FSOUND_Stream_Stop@4"
    Close%(stream) : "_FSOUND_Stream_Close@4"
    Length%(stream) : "_FSOUND_Stream_GetLengthMs@4"
    GetTime%(stream) : "_FSOUND_Stream_GetTime@4"
    SetTime%(stream, millisecs) : "_FSOUND_Stream_SetTime@8"
    IsPlaying%(channel) : "_FSOUND_IsPlaying@4"
    StopSound%(channel) : "_FSOUND_StopSound@4"
    SetVolume%(channel, volume) : "_FSOUND_SetVolume@8"
    GetVolume%(channel) : "_FSOUND_GetVolume@4"
    SetPaused%(channel, paused) : "_FSOUND_SetPaused@8"
    GetPaused%(channel) : "_FSOUND_GetPaused@4"
"""


def test_the_life_of_streams_and_their_channels(blitz):
    declare(blitz.folder, DECLS)
    soundfile.write(blitz.folder / "short.ogg", sine(440, 0.1), RATE)
    soundfile.write(blitz.folder / "long.wav", sine(440, 2), RATE)
    source = """
        Print Init(44100, 64, 0) + " " + Open("none.ogg", 0, 0) + Open("program.bb", 0, 0)
        Print Play(-1, 0) + " " + Halt(0) + Close(0) + IsPlaying(0) + StopSound(77)

        looping = Open("SHORT.ogg", 2, 0) : a = Play(-1, looping)
        b = Play(-1, Open("short.ogg", 0, 0))
        Print (a > 0) + "" + (b > 0) + (a <> b)
        While IsPlaying(b) : Delay 5 : Wend
        Delay 100 : Print IsPlaying(a)

        ; This takes the place of the one that has ended, whose handle must not reach it.
        c = PlayEx(-1, Open("long.wav", 0, 0), 0, True) : SetVolume c, 100
        Print StopSound(b) + "" + SetVolume(b, 9) + IsPlaying(c) + GetPaused(c) + " " + GetVolume(c)
        Print Close(looping) + "" + IsPlaying(a) + Close(looping)

        size = FileSize("long.wav") : bank = CreateBank(size)
        ReadBytes bank, ReadFile("long.wav"), 0, size
        stream = OpenBank(bank, $8000, 0, size) : FreeBank bank
        SetTime stream, 1500 : d = PlayEx(-1, stream, 0, True)
        Print Length(stream) + " " + (GetTime(stream) / 100)
        SetPaused -3, False : Print GetPaused(c) + "" + GetPaused(d)
    """
    assert blitz.lines(source) == [
        *("1 00", "-1 0000", "111", "1", "0011 100", "100", "2000 15", "00"),
    ]
