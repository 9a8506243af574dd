"""Cuts any flat outline into the triangles and convex quadrilaterals that the hardware draws."""

from collections.abc import Sequence

from cart.assets.models.text import Vector

Point = tuple[float, float]


def split_polygon(corners: Sequence[Vector]) -> list[tuple[int, ...]]:
    """Pieces, as positions in `corners`, that keep its winding. Concave outlines lose ears."""
    points = _flatten(corners)
    ring = list(range(len(points)))
    pieces: list[tuple[int, ...]] = []
    while len(ring) > 3:
        hollow = [points[ring[n]] for n in range(len(ring)) if _turn_at(points, ring, n) <= 0]
        if not hollow:
            fan = range(1, len(ring) - 1, 2)
            return pieces + [(ring[0], *ring[n : n + 3]) for n in fan]
        # An outline that crosses itself may have no ear; then any corner will do.
        ear = next((n for n in range(len(ring)) if _is_ear(points, ring, n, hollow)), 0)
        pieces.append((ring[ear - 1], ring[ear], ring[(ear + 1) % len(ring)]))
        del ring[ear]
    return [*pieces, tuple(ring)]


def _flatten(corners: Sequence[Vector]) -> list[Point]:
    """The outline seen along the axis that it most nearly faces, anticlockwise."""
    views = [[(p[a], p[b]) for p in corners] for a, b in ((0, 1), (1, 2), (2, 0))]
    points = max(views, key=lambda view: abs(_area(view)))
    return points if _area(points) >= 0 else [(y, x) for x, y in points]


def _area(points: Sequence[Point]) -> float:
    return sum(_turn(points[0], points[n - 1], points[n]) for n in range(2, len(points)))


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _corner(points: Sequence[Point], ring: Sequence[int], n: int) -> tuple[Point, Point, Point]:
    return points[ring[n - 1]], points[ring[n]], points[ring[(n + 1) % len(ring)]]


def _turn_at(points: Sequence[Point], ring: Sequence[int], n: int) -> float:
    return _turn(*_corner(points, ring, n))


def _is_ear(points: Sequence[Point], ring: Sequence[int], n: int, hollow: Sequence[Point]) -> bool:
    a, b, c = _corner(points, ring, n)
    return _turn(a, b, c) > 0 and not any(
        _turn(a, b, p) >= 0 and _turn(b, c, p) >= 0 and _turn(c, a, p) >= 0 and p not in (a, b, c)
        for p in hollow
    )
