"""The force layout: its parameters and its steps."""
