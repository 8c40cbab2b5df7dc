"""A scene (positions, colours, view) to pixels or marks."""
