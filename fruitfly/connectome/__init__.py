"""The wiring diagram: its sources, its cache and questions about it."""
