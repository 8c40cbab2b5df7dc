"""Readers, one module a format, and the samples."""
