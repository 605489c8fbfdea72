"""Timings, side by side with the peers. Run `make benchmark` on an idle machine."""
