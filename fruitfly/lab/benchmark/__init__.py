"""Times the engine, the lines and the app."""
