"""One paper's claims, with their checks; the README names the paper."""

SECTIONS = ("escape", "convergence", "sticking")
