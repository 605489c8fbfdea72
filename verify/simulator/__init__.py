"""Constant-step SGD, x <- x - eps f'(x) + eps xi; see docs/simulating.md."""

from verify.simulator.simulation import Paths, simulate

__all__ = ["Paths", "simulate"]
