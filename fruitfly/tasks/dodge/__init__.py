"""Dodging: a fly among the bullets of a boss. Its rules, environment, senses, pictures, teacher and lines."""
