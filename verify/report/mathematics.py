"""Mathematics in users' text: $`LaTeX`$, as on GitHub. Any other dollar sign is text."""

import functools
import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from verify.report.plaintext import as_unicode

INLINE = re.compile(r"\$`([^`]+)`\$")
_HTML_ENTITY = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")  # that XML does not know
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_BREAKS = frozenset("=<>≤≥≠≈∼∈→⇒⟹⟺+−;")
SHORTEST_PART = {False: 8, True: 4}  # characters, inline and displayed


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in turn, and whether each piece is LaTeX."""
    return ((piece, bool(place % 2)) for place, piece in enumerate(INLINE.split(text)) if piece)


def _tree(latex: str, *, display: bool = False) -> Element | None:
    """The MathML, if the LaTeX is understood."""
    try:
        markup = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
        return fromstring(_HTML_ENTITY.sub(lambda name: html.unescape(name[0]), markup))
    except LatexError, ParseError:
        return None


@functools.lru_cache(maxsize=4096)
def mathml(latex: str, *, display: bool = False) -> tuple[Markup, ...]:
    """In parts that a line can break between, since browsers break no formula themselves."""
    whole = _tree(latex, display=display)
    if whole is None:
        return ()
    _lower_primes(whole)
    style = ' displaystyle="true"' * display
    parts = (
        "".join(tostring(node, "unicode") for node in part)
        for part in _breakable(whole, SHORTEST_PART[display])
    )
    return tuple(Markup(f"<math{style}>{part}</math>") for part in parts)


def _lower_primes(formula: Element) -> None:
    """A font's prime is raised already, and Chromium would raise it again as an index."""
    for node in formula.iter("msup"):
        if node[1].tag == "mo" and node[1].text in ("′", "″", "‴"):
            node.tag, node[1].attrib = "mrow", {"lspace": "0", "rspace": "0"}


def _breakable(row: Element, shortest: int) -> Iterator[list[Element]]:
    """Parts that end after a comma, or after a relation or a sign outside brackets and bars."""
    nodes, start, depth, bars = list(row), 0, 0, 0
    for end, node in enumerate(nodes, 1):
        signs = "".join(node.itertext())
        depth += sum(map(signs.count, "([")) - sum(map(signs.count, ")]"))
        bars += signs.count("|")
        is_sign = node.tag == "mo" and node.get("rspace") != "0" and not node.get("form")
        between = is_sign and (signs == "," or (signs in _BREAKS and not depth and bars % 2 == 0))
        if between and min(_length(nodes[start:end]), 3 * _length(nodes[end:])) >= shortest:
            node.set("form", "infix")
            yield nodes[start:end]
            start = end
    yield nodes[start:]


def _length(nodes: list[Element]) -> int:
    return sum(len(text) for node in nodes for text in node.itertext())


def displayed(latex: str) -> list[Markup]:
    """A formula's MathML, split at its wide spaces; none if the LaTeX is not understood."""
    # A \quad inside a group is no place to break, and leaves pieces that do not parse.
    for pattern in (r"\\q?quad(?![a-zA-Z])", r"\\qquad(?![a-zA-Z])", r"\Z"):
        parts = [mathml(part, display=True) for part in re.split(pattern, latex) if part.strip()]
        if all(parts):
            return [Markup().join(part) for part in parts]
    return []


def plain(text: str) -> str:
    """The text with its mathematics in Unicode, for a terminal: ε^(−α), ξ₁², √(a + b)."""
    return INLINE.sub(lambda latex: _unicode(latex[1]), text)


@functools.lru_cache(maxsize=4096)
def _unicode(latex: str) -> str:
    formula = _tree(latex)
    return latex if formula is None else as_unicode(formula)
