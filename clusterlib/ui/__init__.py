"""The page: Dash components, callbacks, and the routes for frames, intents and uploads."""
