"""Lesions each of many groups of cells in turn, and ranks what that costs."""
