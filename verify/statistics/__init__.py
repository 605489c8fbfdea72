"""Finite-sample confidence intervals. Nothing here is asymptotic, and nothing knows of SGD."""
