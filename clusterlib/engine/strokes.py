"""Edges as line segments on the screen. A hyperedge is spokes from its centre."""

from clusterlib.engine.edges import Edges
from clusterlib.engine.kernel import Flags, Ints, Singles, int64, kernel, uint32, uint64

COST_OF_A_STROKE = 40  # in pixels of length


@kernel
def trace(
    edges: Edges,
    first: int,
    points: Singles,
    in_view: Flags,
    budget: float,
    longest: float,
    strokes: Singles,
    sources: Ints,
) -> tuple[int, int]:
    """Trace the edges that have a member in view, from `first` until `budget` pixels are spent.

    Fills columns of `strokes` with x0, y0, x1 and y1, and `sources` with each one's edge. Returns
    the number of strokes and the edge to go on from. No stroke costs more than `longest`.
    """
    offsets, members, _ = edges
    count = 0
    for edge in range(first, len(offsets) - 1):
        start, stop, is_seen = uint64(offsets[edge]), uint64(offsets[edge + 1]), False
        for place in range(start, stop):
            is_seen |= in_view[uint32(members[place])]
        if not is_seen:
            continue
        size = int64(stop - start)
        if budget <= 0 or count + size > len(sources):
            return count, edge
        x, y, hub = 0.0, 0.0, start + uint64(1) if size == 2 else stop
        for place in range(start, hub):
            x, y = x + points[members[place], 0], y + points[members[place], 1]
        x, y = x / (hub - start), y / (hub - start)
        for place in range(hub if size == 2 else start, stop):
            end_x, end_y = points[members[place], 0], points[members[place], 1]
            strokes[0, count], strokes[1, count] = x, y
            strokes[2, count], strokes[3, count], sources[count] = end_x, end_y, edge
            budget -= COST_OF_A_STROKE + min(max(abs(end_x - x), abs(end_y - y)), longest)
            count += 1
    return count, len(offsets) - 1
