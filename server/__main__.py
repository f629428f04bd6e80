from server.cli import entry_point

entry_point()
