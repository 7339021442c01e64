"""HTML and SVG from Jinja templates. A template lies beside the code that fills it, and escapes every value."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension


class _JoinLines(Extension):
    """A template's line breaks and indents are for its reader. In Markdown they would end the HTML."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s*", "", source)


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined, extensions=[_JoinLines]
)


def render(template: str, **values: object) -> str:
    """`template` is a path from this folder. Only HTML that this package wrote may be marked `safe` in it."""
    return _ENVIRONMENT.get_template(template).render(values)
