"""Leaky integrate-and-fire simulation of a graph."""
