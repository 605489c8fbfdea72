"""Leaving the neighbourhood of a sharp maximum: Section 2.3 and Appendix D."""
