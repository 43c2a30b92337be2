import numpy as np


def paint_marble(pixels: memoryview, size: int, veins: float) -> None:
    """Fill a bank with size x size pixels, as WritePixel takes them."""
    y, x = np.mgrid[:size, :size] * (2 * np.pi / size)
    swirl = sum(np.sin(2**k * x + k) * np.cos(2**k * y - k * k) / 1.7**k for k in range(5))
    shade = np.abs(np.sin(veins * (x + y) / 2 + 2 * swirl))[..., None] ** 0.4
    dark, light = np.array([90, 70, 20, 255]), np.array([235, 240, 240, 255])  # blue first
    np.frombuffer(pixels, np.uint8).reshape(size, size, 4)[:] = dark + shade * (light - dark)
