"""What the charts share."""

from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

# Middle tones on no background, which read on light and dark pages alike.
COLOURS = {"TOY": "#e8702a", "Go": "#3d9bc9", "OCaml": "#9a86c9"}
INK = "#7a828c"

WIDTH = 760


def figure(
    title: str, note: str, languages: Sequence[str], height: int, body: Iterable[str]
) -> str:
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" role="img" fill="{INK}"'
        ' font-family="system-ui, sans-serif" font-size="13">',
        f"<title>{title}</title>",
        text(16, 20, title, 'font-size="16" font-weight="600"'),
        text(16, 40, note, 'font-size="12"'),
    ]
    for place, language in enumerate(languages, -len(languages)):
        x = WIDTH - 16 + 72 * place
        lines.append(
            f'<rect x="{x}" y="14" width="12" height="12" rx="2" fill="{COLOURS[language]}"/>'
        )
        lines.append(text(x + 18, 20, language))
    return "\n".join([*lines, *body, "</svg>\n"])


def text(x: float, middle: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{middle:.1f}" dy="0.35em" {attributes}>{escape(words)}</text>'
