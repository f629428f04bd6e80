from fruitfly.server.cli import entry_point

entry_point()
