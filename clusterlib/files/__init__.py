"""Readers and writers, one module a format, and the samples."""
