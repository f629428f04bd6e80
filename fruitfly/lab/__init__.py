"""Experiments on the lines: episodes, controls, diagnosis, report, benchmark."""
