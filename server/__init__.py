"""The web app: HTTP, WebSocket and the simulation thread."""
