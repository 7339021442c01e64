"""The app's colours and page style. SSt, SSr and SSm each keep one hue everywhere."""

import re
from base64 import b64encode
from pathlib import Path

from regression_core.results import colours

TOTAL, RESIDUAL, MODEL = colours.TOTAL, colours.RESIDUAL, colours.MODEL
NEUTRAL, HIGHLIGHT, GROUPS = colours.NEUTRAL, colours.HIGHLIGHT, colours.GROUPS

# As text they need more contrast, so each has a light and a dark form. Any HTML can use var(--total) and so on.
COLOURS = {
    "total": ("#00785A", "#3FCFA4"),
    "residual": ("#B44A00", "#FF9A57"),
    "model": ("#0067A5", "#62B8F0"),
    "what-if": ("#9C2F74", "#F29BCF"),
    "muted": ("#596273", "#A6AEBB"),
    "edge": ("#8892A04D", "#8892A04D"),
    "caution": ("#B7791F", "#E6B450"),
    "grid": ("#ECEEF2", "#252A32"),
    "floor": ("#F8F9FB", "#191D24"),
    # The stage's groups, far from the green, orange and blue of the three sums.
    "group-0": ("#1F2937", "#FAFAFA"),
    "group-1": ("#8E3BB0", "#CF9BF5"),
    "group-2": ("#8A7300", "#E3C93F"),
    "group-3": ("#D1275A", "#FF7D9C"),
    "group-4": ("#6B7484", "#8B95A5"),
    "group-5": ("#6B4226", "#C9A283"),
    "raised": ("#FFFFFF", "#232830"),
    "ink": ("#1F2937", "#FAFAFA"),
    "paper": ("#FFFFFF", "#14171C"),
}

# An emoji or Material icon would be fetched from another host.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#0067a5"/>'
    '<path d="M5 25 27 7M11 20v-9M22 11v11" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>'
)


def image_address(svg: str) -> str:
    """For an img element: st.html drops SVG that stands in the page itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def compact(path: Path) -> str:
    """A style sheet without its comments and line breaks."""
    return re.sub(r"/\*.*?\*/|\n\s*", "", path.read_text(encoding="utf-8"), flags=re.S)


# Two sets of variables, since CSS's own function for a light and a dark colour needs Safari 17.5.
# widgets/shell.js sets data-theme.
_LIGHT, _DARK = ("".join(f"--{name}:{forms[side]};" for name, forms in COLOURS.items()) for side in (0, 1))
_THEMES = (
    f":root{{{_LIGHT}}}:root[data-theme=dark]{{{_DARK}}}@media print{{:root:has(.st-key-formula-sheet){{{_LIGHT}}}}}"
)
PAGE_STYLE = f"<style>{_THEMES}{compact(Path(__file__).with_name('page.css'))}</style>"
