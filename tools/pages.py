"""Executed chapters as HTML pages. Pictures and videos are embedded, and nothing is loaded from the network."""

import html
import re
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

_STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #1c2128; max-width: 960px; margin: 0 auto; padding: 0 16px 48px }
nav { display: flex; flex-wrap: wrap; gap: 4px 16px; padding: 14px 0; font-size: 14px; border-bottom: 1px solid #ddd }
nav:last-child { margin-top: 40px; border-bottom: 0; border-top: 1px solid #ddd }
a { color: #0b5cad; text-decoration: none } nav a[aria-current] { color: inherit; font-weight: 600 }
h2 { margin-top: 2em } blockquote { margin: 0; font-size: 1.2em; color: #555 }
img, video { max-width: 100%; height: auto } .output_area { margin: 12px 0; overflow-x: auto }
pre { font-size: 12.5px; line-height: 1.4; overflow-x: auto; margin: 0 } code { font-size: .9em }
.input_area { background: #f6f8fa; border-radius: 6px; padding: 10px; margin: 10px 0 }
summary { font-size: 13px; color: #777; cursor: pointer } .anchor-link, .prompt { display: none }
table { border-collapse: collapse; font-size: 14px; border: 0 }
th, td { padding: 4px 10px; border: 0; border-bottom: 1px solid #e3e3e3; text-align: left }
"""


def _body(notebook: nbformat.NotebookNode) -> str:
    """Source is shown where it is the point, and otherwise folded away."""
    exporter, parts = HTMLExporter(template_name="basic"), []
    for cell in notebook.cells:
        directives = re.findall(r"^#\| *(\w+)", cell.source, re.M) if cell.cell_type == "code" else []
        if {"hide", "default_exp"} & set(directives):
            continue
        cell = nbformat.from_dict(cell | {"source": re.sub(r"^#\|.*\n", "", cell.source, flags=re.M)})
        page = exporter.from_notebook_node(nbformat.v4.new_notebook(cells=[cell], metadata=notebook.metadata))[0]
        if "exports" not in directives:
            source = r'(<div class="highlight hl-.*?</div>)'
            page = re.sub(source, r"<details><summary>code</summary>\1</details>", page, count=1, flags=re.S)
        parts.append(page)
    return re.sub(r'href="(\w+)\.ipynb', r'href="\1.html', "\n".join(parts))


def write_pages(notebooks: dict[str, nbformat.NotebookNode], out: Path) -> None:
    """Write a page for each notebook, named by its key, with links to the others."""
    titles = {name: html.escape(nb.cells[0].source.splitlines()[0].lstrip("# ")) for name, nb in notebooks.items()}
    style = _STYLE + HtmlFormatter().get_style_defs(".highlight") + ".highlight { background: none }"
    for name, notebook in notebooks.items():
        links = "".join(
            f'<a href="{other}.html"{" aria-current=page" * (other == name)}>{title}</a>'
            for other, title in (titles | {"index": "Overview"}).items()
        )
        head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{titles[name]}</title>'
        body = f"<nav>{links}</nav>{_body(notebook)}<nav>{links}</nav>"
        page = f'<!doctype html><html lang="en">{head}<style>{style}</style>{body}'
        (out / f"{name}.html").write_text(page, encoding="utf-8")
