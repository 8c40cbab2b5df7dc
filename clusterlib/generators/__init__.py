"""Planted models: networks whose groups are known."""
