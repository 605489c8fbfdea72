"""Probabilities without sampling, each with its numerical error. See docs/oracles.md."""

from verify.oracles.exponential import ExponentialWalk
from verify.oracles.sde import SdeWindow
from verify.oracles.spitzer import p_down, p_up
from verify.oracles.staying import Window
from verify.oracles.walk import RunawayWalk

__all__ = ["ExponentialWalk", "RunawayWalk", "SdeWindow", "Window", "p_down", "p_up"]
