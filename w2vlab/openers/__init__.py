"""The example that each page opens on, for whatever model is on screen."""
