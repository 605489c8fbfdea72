"""Comparing runs, and the history that nights leave; see docs/nightly.md."""
