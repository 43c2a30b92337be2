"""Faceted, coloured shapes in Blitz's space: x points right, y up and z forward."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from fields import Array, mix, rgb, smoothstep


@dataclass(frozen=True)
class Shape:
    """Each array has a row for each triangle, and in it one for each corner."""

    corners: Array
    colors: Array
    uvs: Array
    joints: Array

    @classmethod
    def of(cls, corners: Array, color: str) -> Self:
        rows = corners.shape[:2]
        colors = np.broadcast_to(rgb(color), corners.shape)
        return cls(corners, colors, np.zeros((*rows, 2)), np.zeros(rows))

    def normals(self) -> Array:
        a, b, c = self.corners.transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        return normals / np.linalg.norm(normals, axis=1, keepdims=True)

    def moved(self, x: float, y: float, z: float) -> Self:
        return replace(self, corners=self.corners + np.array([x, y, z]))

    def scaled(self, x: float, y: float, z: float) -> Self:
        return replace(self, corners=self.corners * (x, y, z))

    def turned(self, axis: str, degrees: float) -> Self:
        a, b = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        matrix = np.eye(3)
        matrix[[a, a, b, b], [a, b, a, b]] = cos, sin, -sin, cos
        return replace(self, corners=self.corners @ matrix)

    def dented(self, depth: float, seed: float) -> Self:
        """Corners that meet move together, so that no cracks open."""
        phase = self.corners @ np.array([[7.1, 3.3, 5.9], [4.7, 8.3, 2.9], [6.1, 5.3, 9.7]])
        return replace(self, corners=self.corners + depth * np.sin(phase + seed))

    def tipped(self, color: str) -> Self:
        """Fades to another colour towards the top."""
        y = self.corners[..., 1]
        return replace(self, colors=mix(self.colors, rgb(color), smoothstep(y.min(), y.max(), y)))

    def swaying(self, share: float) -> Self:
        """Notes in the texture coordinates how far shaders/wind.wgsl moves each corner."""
        return replace(self, uvs=share * self.corners[..., [1, 1]])

    def on_joint(self, joint: int) -> Self:
        return replace(self, joints=np.full_like(self.joints, joint))


def joined(*shapes: Shape) -> Shape:
    names = [field.name for field in fields(Shape)]
    return Shape(*(np.concatenate([getattr(shape, name) for shape in shapes]) for name in names))


def grid_triangles(points: Array) -> Array:
    """Two triangles for each cell of a grid of points, without those that have no area."""
    a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
    corners = np.stack([a, b, c, a, c, d], 2).reshape(-1, 3, 3)
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return corners[np.linalg.norm(areas, axis=1) > 1e-9]


def lathe(color: str, sides: int, *profile: tuple[float, float]) -> Shape:
    """Turns a profile of radii and heights, from the bottom up, about the y axis."""
    radius, y = np.array(profile).T[..., None]
    angle = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    points = np.broadcast_arrays(radius * np.cos(angle), y, radius * np.sin(angle))
    return Shape.of(grid_triangles(np.stack(points, -1)), color)


def ball(color: str, radius: float, sides: int = 8) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lathe(color, sides, *zip(radius * np.sin(angles), -radius * np.cos(angles), strict=True))


def box(color: str, width: float, height: float, depth: float) -> Shape:
    """It stands on the origin."""
    corner = np.sqrt(0.5)
    return lathe(color, 4, (0, 0), (corner, 0), (corner, 1), (0, 1)).scaled(width, height, depth)
