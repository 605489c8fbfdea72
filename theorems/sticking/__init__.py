"""Sticking to a critical point: Section 2.2 and Appendix C."""
