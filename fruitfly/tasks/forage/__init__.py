"""Foraging: find food among obstacles."""
