"""Sound with no device, and the commands' answers to bad input."""

from pathlib import Path

import pytest
import soundfile

from sound_files import RATE, protracker_module, sine


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "Sfx").mkdir()
    soundfile.write(tmp_path / "Sfx" / "Beep.WAV", sine(440, 0.3), RATE)
    (tmp_path / "song.mod").write_bytes(protracker_module())
    (tmp_path / "text.wav").write_text("not a sound")


def test_time_is_kept_without_a_device(blitz):
    lengths = blitz.lines(r"""
        Function Wait(channel, start)
            While ChannelPlaying(channel) : Delay 1 : Wend
            Print MilliSecs() - start
        End Function
        sound = LoadSound("sfx\beep.wav")
        start = MilliSecs() : Wait PlaySound(sound), start
        SoundPitch sound, 22050
        start = MilliSecs() : Wait PlaySound(sound), start
        start = MilliSecs() : Wait PlayMusic("sfx\beep.wav"), start
        start = MilliSecs() : Wait PlayMusic("song.mod"), start
    """)
    # A busy machine may hold the device's thread back, which then catches up.
    for length, expected in zip(lengths, [300, 600, 300, 960], strict=True):
        assert expected / 2 < int(length) < expected + 5000


def test_failed_loads_give_0_which_every_command_takes(blitz):
    process = blitz.run(
        """
        Print LoadSound("none.wav") + LoadSound("text.wav") + Load3DSound("Sfx")
        Print PlayMusic("text.wav")
        LoopSound 0 : SoundPitch 0, 1 : SoundVolume 0, 1 : SoundPan 0, 1 : FreeSound 0
        listener = CreateListener(0)
        Print PlaySound(0) + EmitSound(0, listener) + PlayCDTrack(1)
        For channel = -1 To 3
            PauseChannel channel : ResumeChannel channel : StopChannel channel
            ChannelPitch channel, 1 : ChannelVolume channel, 1 : ChannelPan channel, 1
            Write ChannelPlaying(channel)
        Next
        Print EntityClass(listener)
        """,
        debug=True,
    )
    assert process.stdout.splitlines() == ["0", "0", "0", "00000Listener"]
    assert 'cannot load "none.wav": there is no such file' in process.stderr
    assert 'cannot load "text.wav": it is not a WAV, MP3, OGG or FLAC file' in process.stderr
    assert 'cannot play "text.wav"' in process.stderr


def test_extreme_numbers(blitz):
    assert blitz.lines(r"""
        sound = Load3DSound("sfx\beep.wav") : LoopSound sound
        pivot = CreatePivot() : CreateListener 0, Sqr(-1), 10.0 ^ 50, 0
        emitted = EmitSound(sound, pivot) : music = PlayMusic("sfx\beep.wav")
        For i = 0 To 3
            Read pitch : ChannelPitch emitted, pitch : ChannelPitch music, pitch
            PositionEntity pivot, 10.0 ^ (20 * i), Sqr(2 - i), 0 : UpdateWorld
            Delay 30
        Next
        Print ChannelPlaying(emitted)
        Data $80000000, $7FFFFFFF, 0, -1
    """) == ["1"]


def test_a_freed_sound_is_an_error(blitz):
    error = blitz.error('sound = LoadSound("Sfx/Beep.WAV") : FreeSound sound : PlaySound sound')
    assert "PlaySound" in error
    assert "sound does not exist" in error


def test_lengths_and_positions(blitz):
    assert blitz.lines(r"""
        Function Tell(c)
            Print ChannelPlaying(c) + " " + ChannelPosition(c) + " " + ChannelLength(c)
        End Function
        PauseAudioBus 0
        sound = LoadSound("sfx\beep.wav") : SoundPitch sound, 8000
        Print SoundLength(sound) + " " + SoundLength(0)
        c = PlaySound(sound) : SeekChannel c, 123 : Tell c
        SeekChannel c, -5 : Tell c
        SeekChannel c, 300 : Tell c
        LoopSound sound : c = PlaySound(sound) : SeekChannel c, 310 : Tell c
        c = PlayMusic("song.mod", 2) : SeekChannel c, 1000 : Tell c
        c = PlayMusic("song.mod") : Tell c
        SeekChannel c, 960 : Tell c
        c = PlayMusic("sfx\beep.wav", 2) : SeekChannel c, 250 : ResumeAudioBus 0
        While ChannelPosition(c) >= 250 : Delay 1 : Wend
        Print ChannelPlaying(c)
    """) == [
        "300 0",
        "1 123 300",
        "1 0 300",
        "0 0 0",
        "1 10 300",
        "1 40 960",
        "1 0 960",
        "0 0 0",
        "1",
    ]


def test_what_buses_and_channels_tell(blitz):
    assert blitz.lines(r"""
        upper = CreateAudioBus() : middle = CreateAudioBus(upper) : lower = CreateAudioBus(middle)
        AudioBusVolume lower, 7 : AudioBusVolume upper, .25 : AudioBusVolume middle, 0, 100
        While GetAudioBusVolume(middle) > 0 : Delay 1 : Wend
        Print GetAudioBusVolume(lower) + " " + GetAudioBusVolume(upper)
        MusicBus middle : FreeAudioBus middle : FreeAudioBus 0 : Print GetMusicBus() = upper
        PauseAudioBus upper : Print AudioBusPaused(lower) + " " + AudioBusPaused(0)
        c = PlayMusic("song.mod") : ChannelVolume c, .5 : Print ChannelPaused(c)
        PauseChannel c : Print ChannelPaused(c) + " " + GetChannelVolume(c)
        StopChannel c : Print ChannelPaused(c) + " " + GetChannelVolume(c)
    """) == ["1.0 0.25", "1", "1 0", "0", "1 0.5", "0 0.0"]


def test_what_was_on_a_freed_bus_follows_the_bus_above(blitz):
    assert blitz.lines("""
        top = CreateAudioBus() : upper = CreateAudioBus(top) : middle = CreateAudioBus(upper)
        lower = CreateAudioBus(middle) : MusicBus middle : PauseAudioBus upper
        FreeAudioBus upper : Print AudioBusPaused(lower)
        FreeAudioBus middle : Print GetMusicBus() = top
        PauseAudioBus top : Print AudioBusPaused(lower)
        FreeAudioBus top : Print AudioBusPaused(lower) + " " + GetMusicBus()
        FreeAudioBus lower : PauseAudioBus 0 : Print AudioBusPaused(CreateAudioBus())
    """) == ["0", "1", "1", "0 0", "1"]


def test_a_freed_bus_is_an_error(blitz):
    error = blitz.error("bus = CreateAudioBus() : FreeAudioBus bus : AudioBusVolume bus, 1")
    assert "AudioBusVolume: bus does not exist" in error


def test_the_example_fades_from_one_tune_to_the_other(blitz):
    source = (Path(__file__).parents[2] / "examples/music.bb").read_text()
    report = """
        While GetAudioBusVolume(deck[0]) > 0 : Delay 1 : Wend
        DebugLog GetAudioBusVolume(deck[1]) + " " + ChannelLength(tune[1])
        DebugLog ChannelPlaying(tune[0])
    """
    source = source.replace("\tFlip\nWend\n", f"Flip\nWend\n{report}\n")
    process = blitz.run(source, keys="28@1,57@2,205@3,1@5", debug=True)
    assert (process.returncode, process.stderr.split()) == (0, ["1.0", "4000", "1"])
