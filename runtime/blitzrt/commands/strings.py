"""The rest of include/blitz/commands/strings.h is in the core."""


def high_precision_float_string(value: float) -> bytes:
    return b"%.20g" % value
