import math

import pymunk


def new_world(gravity: float) -> pymunk.Space:
    world = pymunk.Space()
    world.gravity = 0, -gravity
    ground = pymunk.Poly(world.static_body, [(-50, 0), (50, 0), (50, -5), (-50, -5)])
    ground.friction = 0.8
    world.add(ground)
    return world


def new_box(world: pymunk.Space, x: float, y: float, degrees: float) -> pymunk.Body:
    body = pymunk.Body()
    body.position, body.angle = (x, y), math.radians(degrees)
    shape = pymunk.Poly.create_box(body, (2, 2))
    shape.mass, shape.friction = 1, 0.6
    world.add(body, shape)
    return body


def box_x(body: pymunk.Body) -> float:
    return body.position.x


def box_y(body: pymunk.Body) -> float:
    return body.position.y


def box_roll(body: pymunk.Body) -> float:
    return math.degrees(body.angle)
