"""Sums over the edges for the mixed-membership model."""

import numpy as np

from clusterlib.engine.edges import Adjacency
from clusterlib.engine.kernel import Singles, uint32, uint64, vector_kernel


@vector_kernel
def explain(
    pairs: Adjacency, first: int, last: int, strengths: Singles, reach: Singles, result: Singles
) -> float:
    """With the rate λ_ij = reach_i · strengths_j, write Σ_j strengths_j / λ_ij for each node i.

    The sums run over i's neighbours. Returns Σ ln λ_ij over those nodes' edges.
    """
    offsets, neighbours, _ = pairs
    n_groups, log_rates = strengths.shape[1], 0.0
    for node in range(first, last):
        for group in range(n_groups):
            result[node, group] = 0
        product = 1.0
        for entry in range(uint64(offsets[node]), uint64(offsets[node + 1])):
            other, rate = uint32(neighbours[entry]), np.float32(1e-20)
            for group in range(n_groups):
                rate += reach[node, group] * strengths[other, group]
            share = np.float32(1) / rate
            for group in range(n_groups):
                result[node, group] += share * strengths[other, group]
            product *= float(rate)
            if not 1e-200 < product < 1e200:  # one logarithm serves many edges
                log_rates, product = log_rates + np.log(product), 1.0
        log_rates += np.log(product)
    return log_rates
