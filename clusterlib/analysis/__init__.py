"""Judging and comparing clusterings."""
