"""Between the colours of the screen, which are sRGB, and linear light."""


def to_linear(level: float) -> float:
    """As the renderer's colors.wgsl has it."""
    if level <= 0.04045:
        return level / 12.92
    return level if level > 1 else float(((level + 0.055) / 1.055) ** 2.4)
