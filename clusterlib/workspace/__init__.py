"""One person's state and the work done for it in the background. It knows no Dash."""
