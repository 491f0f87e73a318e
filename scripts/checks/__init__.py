"""Checks that need other programs, or data from outside the project."""
