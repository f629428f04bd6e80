"""The `fruitfly` command."""
