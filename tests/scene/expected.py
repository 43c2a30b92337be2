"""Blitz3D's conventions, stated apart from the engine, and ways to read a picture."""

import numpy as np
import pytest

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)

source = pytest.mark.source


def near(*rows, within=2e-3):
    return [pytest.approx(list(row), abs=within) for row in rows]


def plane_turn(degrees, start, towards):
    matrix = np.eye(3)
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix[start, start] = matrix[towards, towards] = cosine
    matrix[towards, start], matrix[start, towards] = sine, -sine
    return matrix


def rotation(pitch, yaw, roll):
    """Roll turns x towards y, then pitch y towards z, then yaw x towards z."""
    return plane_turn(yaw, 0, 2) @ plane_turn(pitch, 1, 2) @ plane_turn(roll, 0, 1)


def extent(picture, color=WHITE):
    """Return the left, top, right and bottom edges of a colour, or None if it is absent."""
    ys, xs = np.nonzero((abs(picture - color) <= 2).all(axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def color_at(picture, x, y):
    return pytest.approx(tuple(picture[y, x]), abs=2)
