"""Smooth functions over arrays, from which the land and the pictures are painted."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

Array = NDArray[np.float64]


def rgb(color: str) -> Array:
    return np.array(ImageColor.getrgb(color)) / 255


def smoothstep(start: float, end: float, value: ArrayLike) -> Array:
    share = np.clip((np.asarray(value) - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def mix(under: Array, over: Array, share: Array) -> Array:
    return under + (over - under) * share[..., None]


def gradient(value: Array, stops: dict[float, str]) -> Array:
    channels = np.array([rgb(color) for color in stops.values()]).T
    return np.stack([np.interp(value, list(stops), channel) for channel in channels], -1)


def tiling_noise(height: int, width: int, roughness: float, seed: int, stretch: float = 1) -> Array:
    """Clouds with a deviation of 1, made by filtering white noise."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(height, width)))
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], stretch * np.fft.rfftfreq(width))
    noise = np.fft.irfft2(spectrum / (frequency + 6 / height) ** (3 - roughness))
    return (noise - noise.mean()) / noise.std()


def waves(x: Array, z: Array, scale: float) -> Array:
    """A bumpy function of the ground plane, between -1 and 1."""
    u, v = x / scale, z / scale
    return (np.sin(u + 1.7 * np.sin(0.8 * v + 1)) + np.sin(1.3 * v + 1.4 * np.sin(0.9 * u))) / 2
