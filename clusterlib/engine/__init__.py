"""The numba kernels that everything else shares: arrays in, arrays out."""
