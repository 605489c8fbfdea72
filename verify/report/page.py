"""index.html: one file that needs no network. The templates escape all that they are given."""

import base64
import hashlib
import re
from collections.abc import Iterator
from importlib import resources
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from verify.report import ledger, plots, regions, series, wording
from verify.results import Results

_MATHML = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def page(results: Results) -> str:
    environment = Environment(
        loader=PackageLoader("verify.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(typeset=typeset, paragraphs=paragraphs, number=wording.number)
    environment.globals.update(
        results=results,
        ledger=ledger.Ledger(results),
        wording=wording,
        series_of=series.series_of,
        plot=plots.plot,
        region=regions.region,
    )
    script = _asset("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = environment.get_template("page.html")
    html = template.render(style=_asset("page.css"), script=script, script_digest=digest)
    return html + "\n"


def _asset(name: str) -> Markup:
    return Markup((resources.files("verify.report") / "templates" / name).read_text("utf-8"))


def typeset(latex: str) -> list[Markup]:
    """MathML, in pieces that a narrow screen can wrap; none if the LaTeX is not understood."""
    # A \quad inside a group is no place to break, and leaves pieces that do not parse.
    for pattern in (r"\\q?quad(?![a-zA-Z])", r"\\qquad(?![a-zA-Z])", r"\Z"):
        pieces = filter(str.strip, re.split(pattern, latex))
        try:
            return [Markup(_MATHML.convert_with_local_state(p, displaystyle=True)) for p in pieces]
        except LatexError:
            continue
    return []


def paragraphs(docstring: str) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and whether it is indented and so keeps its line breaks."""
    for block in re.split(r"\n\s*\n", docstring):
        for indented, lines in groupby(block.splitlines(), key=lambda line: line.startswith(" ")):
            yield "\n".join(lines), indented
