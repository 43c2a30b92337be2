"""Which bad handles a command lets pass. Any other is an error that names the command.

For Blitz3D's commands this follows its source, which either looks the handle up before it goes
behind it, or does not. A key is a command, or a command and one of its parameters.
"""

from enum import Enum, auto

from tools.misuse.arguments import Parameter


class Verdict(Enum):
    ERROR = auto()
    DEBUG_ERROR = auto()  # passes in a release build
    SLIP = auto()  # passes, and a debug build warns
    SILENT = auto()


# Any number but 0 that is no live handle of the right kind.
BAD_HANDLES = {
    Verdict.SLIP: "FreeBank FreeBrush FreeFont FreeImage FreeSound FreeTimer CloseDir CloseMovie"
    " SetFont VertexW",
    # BlitzLLVM's manual has a rule for each of these.
    Verdict.DEBUG_ERROR: "FreeTexture TextureWidth TextureHeight BrushTexture.texture"
    " EntityTexture.texture",
    Verdict.SILENT: "StopChannel PauseChannel ResumeChannel ChannelPitch ChannelVolume ChannelPan"
    " ChannelPaused GetChannelVolume ChannelPosition ChannelLength SeekChannel ChannelBus.channel"
    " ChannelLoop ChannelPlaying TextureReady ImageReady EntityReady SaveBuffer",
}
# 0 is also silent where it is the default, and for the commands that free. Otherwise it is as bad
# as any other number.
TAKE_0 = (
    "LoopSound SoundPitch SoundVolume SoundPan PlaySound EmitSound.sound CreateListener"
    " SoundLength SoundBus MusicBus ChannelBus AudioBusVolume GetAudioBusVolume PauseAudioBus"
    " ResumeAudioBus AudioBusPaused"
    " BrushTexture.texture EntityTexture.texture SetTextureSampler.sampler EntityParent.parent"
    " TFormPoint TFormVector TFormNormal BufferDirty CopyPixel CopyPixelFast LoadBuffer"
    " SetCameraBuffer.buffer SetShaderTexture.texture"
    " EntityMaterialMap.texture BrushMaterialMap.texture EntityNormalMap.texture"
    " BrushNormalMap.texture EntityOcclusionMap.texture BrushOcclusionMap.texture"
    " EnvironmentLight.texture"
)


def is_among(parameter: Parameter, keys: str) -> bool:
    return bool({parameter.command, f"{parameter.command}.{parameter.name}"} & set(keys.split()))


def verdict(parameter: Parameter, handle: str) -> Verdict:
    frees = parameter.command.startswith(("Free", "Close"))
    may_be_0 = frees or parameter.kind == "Shader"  # a mistake in a shader never stops a game
    if handle == "0" and (may_be_0 or parameter.default == "0" or is_among(parameter, TAKE_0)):
        return Verdict.SILENT
    found = (each for each, keys in BAD_HANDLES.items() if is_among(parameter, keys))
    return next(found, Verdict.ERROR)
