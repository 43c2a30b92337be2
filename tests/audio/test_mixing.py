"""What reaches the sound card. ALSA is set up to write to a pipe, so time passes only as the test
reads from it; a program takes one step each time that it is told to."""

import fcntl
import os
import select
import subprocess
import time

import numpy as np
import pytest
import soundfile

from harness import Blitz
from sound_files import RATE, midi_file, pitch_of, protracker_module, sine

CENTRE = np.sqrt(0.5)
UNDER_WAY = RATE // 4  # more than the frames that may have been mixed before a step
NOISE = np.random.default_rng(0).integers(1000, 30000, (7 * RATE, 2)).astype(np.int16)

ALSA = """pcm.!default {{ type file  slave.pcm {{ type null }}  file "{pipe}"  format raw }}"""

FMOD = """
.lib "fmod.dll"
StreamOpen%(file$, mode) : "_FSOUND_Stream_Open@16"
StreamPlay%(channel, stream) : "_FSOUND_Stream_Play@8"
SetVolume(channel, volume) : "_FSOUND_SetVolume@8"
SetPan(channel, pan) : "_FSOUND_SetPan@8"
StopSound(channel) : "_FSOUND_StopSound@4"
"""

PROGRAM = """
    level = LoadSound("level.wav") : LoopSound level
    sides = LoadSound("sides.wav") : LoopSound sides
    tone = LoadSound("tone.wav") : LoopSound tone
    once = LoadSound("noise.wav")
    level3d = Load3DSound("sides.wav") : LoopSound level3d
    tone3d = Load3DSound("tone.wav") : LoopSound tone3d
    upper = CreateAudioBus() : lower = CreateAudioBus(upper)
    Repeat
        While FileType("step") = 0 : Delay 1 : Wend
        file = ReadFile("step") : number = ReadLine(file) : CloseFile file : DeleteFile "step"
        Select number
        {cases}
        End Select
        DebugLog ChannelPlaying(a) + " " + ChannelPosition(a)
    Forever
"""
NEW_WORLD = "ClearWorld : ear = CreatePivot() : CreateListener ear, {} : source = CreatePivot()"
STEPS = {
    "end": "End",
    "nothing": "",
    "silence": "StopChannel a : StopChannel b",
    "pause": "PauseChannel a",
    "resume": "ResumeChannel a",
    "mono": "a = PlaySound(level)",
    "stereo": "a = PlaySound(sides)",
    "tone": "a = PlaySound(tone)",
    "once": "a = PlaySound(once)",
    "second": "b = PlaySound(level)",
    "softer": "ChannelVolume a, 0.25",
    "too loud": "ChannelVolume a, 255",
    "left": "ChannelPan a, -1",
    "half right": "ChannelPan a, 0.5",
    "no number": "ChannelPan a, Sqr(-1)",
    "higher": "ChannelPitch a, 33075",
    "preset": 's = LoadSound("tone.wav") : LoopSound s : SoundPitch s, 11025 : SoundVolume s, 0.5'
    " : SoundPan s, 1 : a = PlaySound(s) : SoundVolume s, 0",
    "free": "FreeSound s",
    "backwards": 's = LoadSound("noise.wav") : SoundPitch s, -44100 : a = PlaySound(s)',
    "crowd": 's = LoadSound("level.wav") : LoopSound s : a = PlaySound(s)'
    " : For i = 1 To 1024 : PlaySound s : Next",
    "stream": 'a = PlayMusic("long.flac")',
    "stream again": 'PlayMusic "LONG.FLAC"',
    "module": 'a = PlayMusic("song.mod") : ChannelPitch a, 8000',
    "midi": 'a = PlayMusic("song.mid")',
    "loop": 'a = PlayMusic("noise.wav", 2)',
    "loop mp3": 'a = PlayMusic("tone.mp3", 2)',
    "loop module": 'a = PlayMusic("song.mod", 2)',
    "loop midi": 'a = PlayMusic("song.mid", 2)',
    "short": 'a = PlayMusic("noise.wav")',
    "loop on": "ChannelLoop a",
    "loop off": "ChannelLoop a, False",
    "seek": "SeekChannel a, 50",
    "seek far": "SeekChannel a, 6500",
    "on lower": "ChannelBus a, lower",
    "lower sound": "SoundBus sides, lower : a = PlaySound(sides) : SoundBus sides, 0",
    "lower music": 'MusicBus lower : a = PlayMusic("long sides.wav") : MusicBus 0',
    "halve buses": "AudioBusVolume upper, .5 : AudioBusVolume lower, .5",
    "halve master": "AudioBusVolume 0, .5",
    "fade": "AudioBusVolume upper, 0, 1000",
    "pause upper": "PauseAudioBus upper",
    "resume upper": "ResumeAudioBus upper",
    "free lower": "FreeAudioBus lower : lower = CreateAudioBus(upper)",
    "full buses": "AudioBusVolume 0, 1 : AudioBusVolume upper, 1 : AudioBusVolume lower, 1",
    "world": NEW_WORLD.format("1"),
    "world of little rolloff": NEW_WORLD.format("0.25"),
    "world of much doppler": NEW_WORLD.format("1, 10, 5"),
    "emit ahead": "PositionEntity source, 0, 0, 5 : a = EmitSound(level3d, source)",
    "emit 2d": "PositionEntity source, 9, 0, 0 : a = EmitSound(level, source)",
    "emit tone": "PositionEntity source, 0, 0, 100 : a = EmitSound(tone3d, source)",
    "move right": "PositionEntity source, 2, 0, 0 : UpdateWorld",
    "turn round": "TurnEntity ear, 0, 180, 0 : Flip",
    "free source": "FreeEntity source : UpdateWorld",
    "source nears": "MoveEntity source, 0, 0, -34 : UpdateWorld",
    "ear leaves": "MoveEntity ear, 0, 0, -68 : UpdateWorld 2",
    "rest": "UpdateWorld",
    "fmod": 'f = StreamPlay(-1, StreamOpen("long sides.wav", 2))',
    "fmod twin": 'StreamPlay -1, StreamOpen("long sides.wav", 2)',
    "fmod softer": "SetVolume f, 51",
    "fmod left": "SetPan f, 0",
    "fmod stop": "StopSound -3",
}


class Player:
    def __init__(self, folder, process, pipe):
        self.folder, self.process, self.pipe = folder, process, pipe

    def tell(self, step):
        (self.folder / "next").write_text(str(list(STEPS).index(step)))
        (self.folder / "next").rename(self.folder / "step")

    def do(self, *steps):
        """Return ChannelPlaying(a) after the last, and keep its position."""
        for step in steps:
            self.tell(step)
            assert select.select([self.process.stderr], [], [], 60)[0], f"no answer to {step}"
            answer = self.process.stderr.readline()
        playing, self.position = map(int, answer.split())
        return bool(playing)

    def record(self, frames):
        return np.frombuffer(self.pipe.read(8 * frames), np.float32).reshape(-1, 2)

    def hear(self, *steps):
        self.do(*steps)
        return self.record(UNDER_WAY + RATE // 2)[UNDER_WAY:]

    def level(self, *steps):
        """Return the left and right value of a steady signal."""
        heard = self.hear(*steps)
        assert np.ptp(heard, axis=0).max() < 1e-4
        return tuple(heard[0])

    def start_ahead(self, music):
        """Give the decoder a start on this device, which plays as fast as it is read."""
        self.do("pause upper", music, "on lower")
        self.record(UNDER_WAY)
        time.sleep(1)
        self.do("resume upper")

    def sounding(self, frames):
        """Return at least so many frames, leaving out silence: music may wait for its decoder."""
        heard, deadline = [], time.monotonic() + 60
        while sum(map(len, heard)) < frames and time.monotonic() < deadline:
            block = self.record(4096)
            heard.append(block[block.any(axis=1)])
            time.sleep(0 if block.any() else 0.005)
        return np.concatenate(heard)


@pytest.fixture(scope="module")
def running_player(tmp_path_factory, display):
    folder = tmp_path_factory.mktemp("mixing")
    soundfile.write(folder / "level.wav", np.full(100, 0.5), 8000)
    soundfile.write(folder / "sides.wav", np.full((100, 2), (0.75, 0.25)), RATE)
    soundfile.write(folder / "long sides.wav", np.full((9 * RATE, 2), (0.75, 0.25)), RATE)
    soundfile.write(folder / "tone.wav", sine(440, rate=22050), 22050)
    soundfile.write(folder / "noise.wav", NOISE[:5000], RATE)
    soundfile.write(folder / "long.flac", NOISE, RATE)
    soundfile.write(folder / "tone.mp3", sine(440, 0.25), RATE)
    (folder / "song.mod").write_bytes(protracker_module())
    (folder / "song.mid").write_bytes(midi_file())
    (folder / "userlibs").mkdir()
    (folder / "userlibs/fmod.decls").write_text(FMOD)
    cases = "\n".join(f"Case {number} : {step}" for number, step in enumerate(STEPS.values()))
    program = Blitz(folder).build(PROGRAM.format(cases=cases), debug=True)

    os.mkfifo(folder / "card")
    (folder / "alsa.conf").write_text(ALSA.format(pipe=folder / "card"))
    environment = {
        "DISPLAY": display,
        "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        "PULSE_SERVER": f"unix:{folder}/none",
        "HOME": str(folder),
    }
    with (
        subprocess.Popen(program, cwd=folder, env=environment, stderr=subprocess.PIPE) as process,
        os.fdopen(os.open(folder / "card", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe,
    ):
        try:
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
            player = Player(folder, process, pipe)
            player.do("nothing")
            assert select.select([pipe], [], [], 60)[0], "no sound arrived"
            os.set_blocking(pipe.fileno(), True)
            yield player
            player.tell("end")
            while pipe.read(4096):
                pass
            assert process.wait(60) == 0
        finally:
            process.kill()


@pytest.fixture
def player(running_player):
    assert not running_player.hear("silence", "full buses").any()
    return running_player


def near(left, right):
    return pytest.approx((left, right), abs=1e-4)


def test_a_sound_arrives_unchanged_and_once(player):
    assert player.do("once")
    heard = player.record(RATE)
    assert np.array_equal(heard[heard.any(axis=1)] * 32768, NOISE[:5000])
    assert not player.do("nothing")


def test_a_sound_ends_even_if_the_device_stalls(player):
    assert player.do("once")
    deadline = time.monotonic() + 60
    while player.do("nothing"):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_negative_pitch_plays_backwards(player):
    player.do("backwards")
    assert np.array_equal(player.sounding(5000) * 32768, NOISE[:5000][::-1])


def test_mono_keeps_its_power_as_it_is_panned(player):
    assert player.level("mono") == near(0.5 * CENTRE, 0.5 * CENTRE)
    assert player.level("left") == near(0.5, 0)
    assert player.level("half right") == near(0.5 * np.sqrt(0.25), 0.5 * np.sqrt(0.75))
    assert player.level("no number") == near(0.5 * CENTRE, 0.5 * CENTRE)


def test_stereo_is_balanced_by_the_pan(player):
    assert player.level("stereo") == near(0.75, 0.25)
    assert player.level("half right") == near(0.375, 0.25)


def test_volume_glides_and_ends_at_one(player):
    player.hear("stereo")
    player.do("softer")
    heard = player.record(RATE)
    assert heard[-1] == pytest.approx((0.1875, 0.0625), abs=1e-4)
    assert np.abs(np.diff(heard[:, 0])).max() < 0.01
    assert player.level("too loud") == near(0.75, 0.25)


def test_channels_add_up_and_clip(player):
    assert player.level("stereo", "second") == near(1, 0.25 + 0.5 * CENTRE)


def test_pitch_and_seamless_loop(player):
    player.hear("tone")
    heard = player.record(2 * RATE)
    assert pitch_of(heard) == 440
    assert np.abs(np.diff(heard[:, 0], 2)).max() < 0.005
    assert pitch_of(player.hear("higher")) == 660


def test_a_paused_channel_is_silent_and_goes_on_where_it_was(player):
    player.do("stream")
    before = player.sounding(1)
    assert player.do("pause")
    meanwhile = player.record(8 * RATE)
    assert not meanwhile[UNDER_WAY:].any()
    assert player.do("resume")
    heard = np.concatenate([before, meanwhile[meanwhile.any(axis=1)], player.sounding(RATE)])
    assert np.array_equal(heard * 32768, NOISE[: len(heard)])


def test_a_sound_lends_its_settings_to_new_channels_and_stops_them_when_freed(player):
    heard = player.hear("preset")
    assert pitch_of(heard) == 220
    assert heard.max(axis=0) == pytest.approx((0, 0.25), abs=0.002)
    assert not player.hear("free").any()


def test_the_oldest_of_too_many_channels_gives_way(player):
    assert not player.do("crowd")
    assert not player.hear("free").any()


def test_long_music_arrives_unchanged_and_starts_again_on_its_channel(player):
    player.do("stream")
    assert np.array_equal(player.sounding(len(NOISE)) * 32768, NOISE)
    while player.do("nothing"):
        assert not player.record(4096).any()
    assert player.do("stream again")
    assert np.array_equal(player.sounding(1000)[:1000] * 32768, NOISE[:1000])


@pytest.mark.parametrize(("song", "hertz"), [("module", 259), ("midi", 440)])
def test_a_song_counts_as_ended_after_one_pass_but_goes_on(player, song, hertz):
    assert player.do(song)
    assert pitch_of(player.sounding(RATE // 2)) == pytest.approx(hertz, abs=4)
    player.sounding(4 * RATE)
    assert not player.do("nothing")
    assert pitch_of(player.sounding(3 * RATE)) == pytest.approx(hertz, abs=4)


def test_music_loops_without_losing_or_adding_a_sample(player):
    player.start_ahead("loop")
    heard = np.concatenate([player.sounding(1), player.record(RATE // 2)]) * 32768
    assert np.array_equal(heard, np.resize(NOISE[:5000], heard.shape))
    assert player.do("nothing")


@pytest.mark.parametrize("start", ["once", "short"])
def test_a_playing_channel_begins_and_ceases_to_loop(player, start):
    player.do("pause upper", start, "on lower")
    time.sleep(0.2)  # by when all of the music has been decoded
    player.do("loop on")
    time.sleep(0.2)
    player.record(UNDER_WAY)
    player.do("resume upper")
    assert np.array_equal(
        player.sounding(12000)[:12000] * 32768, np.resize(NOISE[:5000], (12000, 2))
    )
    player.do("loop off")
    time.sleep(0.2)
    player.record(2 * UNDER_WAY)
    assert not player.do("nothing")


def test_an_mp3_loops_without_its_encoders_padding(player):
    player.start_ahead("loop mp3")
    player.sounding(1)
    heard = player.record(RATE)[:, 0]
    waves = np.exp(2j * np.pi * 440 / RATE * np.arange(RATE))
    tone = 2 * ((heard * waves).mean() * waves.conj()).real
    assert tone.max() == pytest.approx(0.5 * CENTRE, rel=0.06)
    assert abs(heard - tone).max() < 0.1


@pytest.mark.parametrize(("song", "length"), [("loop module", 960), ("loop midi", 1000)])
def test_a_looping_song_never_ends_and_its_position_goes_round(player, song, length):
    player.do(song)
    player.sounding(3 * RATE)
    time.sleep(0.5)
    player.do("nothing")
    before = player.position
    player.record(RATE * 3 // 2)
    time.sleep(0.1)
    assert player.do("nothing")
    assert (player.position - before) % length == pytest.approx(1500 - length, abs=100)


@pytest.mark.parametrize(
    ("start", "seek", "position", "expected"),
    [
        ("once", "seek", 50, NOISE[2205:5000]),
        ("stream", "seek far", 6500, NOISE[6 * RATE + RATE // 2 :]),
        ("loop", "seek far", 37, np.concatenate([NOISE[1650:5000], NOISE[:5000]])),
    ],
    ids=["sound", "music", "past the end of a loop"],
)
def test_a_channel_goes_on_from_the_sample_that_is_sought(player, start, seek, position, expected):
    player.do("pause upper", start, "on lower")
    player.record(UNDER_WAY)
    assert player.do(seek)
    assert player.position == position
    player.do("resume upper")
    assert np.array_equal(player.sounding(len(expected))[: len(expected)] * 32768, expected)


def test_music_can_be_sought_after_it_has_all_been_decoded(player):
    player.do("stream", "pause", "seek far")
    time.sleep(0.3)
    player.record(UNDER_WAY)
    player.do("seek", "resume")
    assert np.array_equal(player.sounding(RATE)[:RATE] * 32768, NOISE[2205:][:RATE])


@pytest.mark.parametrize("start", ["lower sound", "lower music"])
def test_volumes_multiply_down_the_buses(player, start):
    player.do(start, "halve buses")
    time.sleep(1)
    assert player.level("nothing") == near(0.75 / 4, 0.25 / 4)
    assert player.level("halve master") == near(0.75 / 8, 0.25 / 8)
    assert player.level("free lower") == near(0.75 / 4, 0.25 / 4)


def test_a_fade_is_a_straight_line_of_the_given_length(player):
    player.hear("lower sound")
    player.do("fade")
    heard = player.record(RATE + UNDER_WAY)[:, 0] / 0.75
    start = (heard < 1).argmax() - 1
    expected = np.interp(np.arange(len(heard)), (start, start + RATE), (1, 0))
    assert abs(heard - expected)[: start + RATE - 1000].max() < 1e-3
    assert abs(heard - expected).max() < 0.005 and not heard[-1000:].any()


def test_pausing_a_bus_holds_only_what_is_below_it(player):
    beside = near(0.5 * CENTRE, 0.5 * CENTRE)
    assert player.level("lower sound", "second", "pause upper") == beside
    assert player.level("pause", "resume upper") == beside
    assert player.level("resume") == near(1, 0.25 + 0.5 * CENTRE)


def test_an_emitted_sound_follows_its_entity_and_the_listener(player):
    assert player.level("world", "emit ahead") == near(0.1 * CENTRE, 0.1 * CENTRE)
    assert player.level("move right") == near(0, 0.25)
    assert player.level("turn round") == near(0.25, 0)
    assert player.level("free source") == near(0.25, 0)


def test_rolloff(player):
    assert player.level("world of little rolloff", "emit ahead") == near(
        0.25 * CENTRE, 0.25 * CENTRE
    )


def test_a_plain_sound_is_not_placed(player):
    assert player.level("world", "emit 2d") == near(0.5 * CENTRE, 0.5 * CENTRE)


def test_doppler(player):
    assert pitch_of(player.hear("world", "emit tone", "source nears")) == pytest.approx(
        440 / 0.9, abs=1
    )
    assert pitch_of(player.hear("ear leaves")) == pytest.approx(440 * 0.9, abs=1)
    assert pitch_of(player.hear("rest")) == 440


def test_doppler_and_distance_scales(player):
    heard = player.hear("world of much doppler", "emit tone", "source nears")
    assert pitch_of(heard) == pytest.approx(440 / 0.8, abs=1)


def test_fmods_streams_have_a_volume_and_a_pan_and_may_share_a_file(player):
    def settles_at(step, left, right):
        player.do(step)
        time.sleep(0.5)  # for the decoder
        return tuple(player.hear("nothing")[0]) == near(left, right)

    assert settles_at("fmod", 0.75, 0.25)
    assert settles_at("fmod softer", 0.15, 0.05)
    assert settles_at("fmod left", 0.15, 0)
    assert settles_at("fmod twin", 0.9, 0.25)
    assert settles_at("fmod stop", 0, 0)
