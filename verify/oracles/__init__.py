"""Probabilities without sampling, each with its numerical error. See docs/oracles.md."""

from verify.oracles.exponential import ExponentialWalk
from verify.oracles.spitzer import p_down, p_up
from verify.oracles.walk import RunawayWalk

__all__ = ["ExponentialWalk", "RunawayWalk", "p_down", "p_up"]
