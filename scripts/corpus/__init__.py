"""Lints real projects, and holds the findings against a file of verdicts."""
