"""From Datashader's aggregates to colours. Images are rows of RGB, the top row first."""

import math

import numpy as np

from clusterlib.engine.kernel import Bytes, Singles, kernel, uint64, vector_kernel

TINT_CELL = 16  # pixels
STRONGEST_INK = 0.62


@kernel
def gather_tint(codes: Singles, counts: Singles, colours: Bytes) -> Singles:
    """For coarse cells of the picture: the sum of the nodes' colours, and the number of nodes."""
    height, width = codes.shape
    sums = np.zeros((height // TINT_CELL + 2, width // TINT_CELL + 2, 4), np.float32)
    for y in range(height):
        for x in range(width):
            if counts[y, x]:
                row, column = (y + TINT_CELL // 2) // TINT_CELL, (x + TINT_CELL // 2) // TINT_CELL
                for channel in range(3):
                    sums[row, column, channel] += counts[y, x] * colours[int(codes[y, x]), channel]
                sums[row, column, 3] += counts[y, x]
    return sums


@vector_kernel
def shade_edges(density: Singles, ink: float, tint: Singles, paper: Singles) -> Bytes:
    """Lay ink on the paper, each edge adding `ink` until the tone levels off."""
    height, width = density.shape
    image = np.empty((height, width, 3), np.uint8)
    tones, cells = np.empty(width, np.float32), np.empty((tint.shape[1], 3), np.float32)
    for y in range(height):
        row, down = y // TINT_CELL, np.float32(y % TINT_CELL / TINT_CELL)
        for x in range(width):
            amount = density[y, x] * np.float32(ink)
            tones[x] = np.float32(STRONGEST_INK) * amount / (np.float32(1) + amount)
        for column in range(len(cells)):
            for channel in range(3):
                above, below = tint[row, column, channel], tint[row + 1, column, channel]
                cells[column, channel] = above + (below - above) * down - paper[channel]
        for x in range(width):
            column, across = uint64(x // TINT_CELL), np.float32(x % TINT_CELL / TINT_CELL)
            for channel in range(3):
                left, right = cells[column, channel], cells[column + uint64(1), channel]
                colour = paper[channel] + tones[x] * (left + (right - left) * across)
                image[y, x, channel] = np.int32(colour + np.float32(0.5))
    return image


@kernel
def paint_nodes(
    image: Bytes, codes: Singles, bulks: Singles, colours: Bytes, ratio: float, largest: int
) -> None:
    """Paint a smooth disc on each pixel that holds nodes. Its radius cubed is their bulk."""
    height, width = codes.shape
    for y in range(height):
        for x in range(width):
            if not bulks[y, x]:
                continue
            code, radius = int(codes[y, x]), ratio * min(np.cbrt(bulks[y, x]), largest)
            reach = int(radius + 0.5)
            for row in range(max(y - reach, 0), min(y + reach + 1, height)):
                for column in range(max(x - reach, 0), min(x + reach + 1, width)):
                    cover = min(radius + 0.5 - math.sqrt((row - y) ** 2 + (column - x) ** 2), 1.0)
                    if cover > 0:
                        for channel in range(3):
                            under = float(image[row, column, channel])
                            image[row, column, channel] = under + cover * (
                                colours[code, channel] - under
                            )
