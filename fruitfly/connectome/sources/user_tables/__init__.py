"""Builds a graph from a user's own tables of cells and edges."""
