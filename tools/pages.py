"""Executed notebooks as HTML pages. Pictures and videos are embedded, and nothing is loaded from the network."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import nbformat
from latex2mathml.converter import convert as to_mathml
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from tools import ROOT

_TEMPLATE = Path(__file__).with_name("template")
_DIRECTIVE = "#|"
# Of the forms that an output comes in, the first of these is shown.
_PREFERRED = ["text/html", "text/markdown", "image/png", "image/jpeg", "text/plain"]


def _address(target: Path, page: Path) -> str:
    return Path(os.path.relpath(target, page.parent)).as_posix()


class _Renderer(IPythonRenderer):
    """Markdown for the page of `notebook`. Formulas become MathML, which browsers draw without a script."""

    def __init__(self, notebook: PurePosixPath, pages: Collection[PurePosixPath], out: Path) -> None:
        super().__init__(escape=False)
        self.notebook = notebook
        self.pages = pages
        self.out = out

    def block_math(self, body: str) -> str:
        return to_mathml(body, display="block")

    def inline_math(self, body: str) -> str:
        return to_mathml(body)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a notebook leads to its page. One to any other file leads into the project."""
        parts = urlsplit(url)
        if parts.path and not parts.scheme:
            target = PurePosixPath(Path(os.path.normpath(self.notebook.parent / parts.path)).as_posix())
            file = self.out / target.with_suffix(".html") if target in self.pages else ROOT / "nbs" / target
            url = parts._replace(path=_address(file, self.out / self.notebook)).geturl()
        return super().link(text, url, title)


def _for_readers(notebook: nbformat.NotebookNode, is_guide: bool) -> nbformat.NotebookNode:
    """Without hidden cells and nbdev's directives. Source is shown where it is the point, and otherwise folded."""
    cells = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            lines = cell.source.splitlines()
            directives = {line.removeprefix(_DIRECTIVE).split()[0] for line in lines if line.startswith(_DIRECTIVE)}
            if directives & {"hide", "default_exp"}:
                continue
            source = "\n".join(line for line in lines if not line.startswith(_DIRECTIVE))
            is_exercise = ".check(" in source
            folded = not (is_guide or is_exercise or "exports" in directives)
            cell = nbformat.from_dict(cell | {"source": source, "metadata": {"folded": folded}})
        cells.append(cell)
    return nbformat.from_dict(notebook | {"cells": cells})


def _title(notebook: nbformat.NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].removeprefix("# ")


def write_pages(notebooks: Mapping[PurePosixPath, nbformat.NotebookNode], out: Path) -> None:
    """Write a page for each notebook, whose key is its path inside nbs/, with links to the chapters."""
    titles = {name: _title(notebook) for name, notebook in notebooks.items() if len(name.parts) == 1}
    titles[PurePosixPath("index.ipynb")] = "Overview"
    for name, notebook in notebooks.items():
        page = out / name.with_suffix(".html")
        exporter = HTMLExporter(
            template_name=_TEMPLATE.name,
            extra_template_basedirs=[str(_TEMPLATE.parent)],
            display_data_priority=_PREFERRED,
            filters={"page_markdown": MarkdownWithMath(_Renderer(name, notebooks.keys(), out)).render},
        )
        resources = {
            "title": _title(notebook),
            "code_colours": HtmlFormatter().get_style_defs(".highlight"),
            "navigation": [
                (_address(out / other.with_suffix(".html"), page), title, other == name)
                for other, title in titles.items()
            ],
        }
        page.parent.mkdir(parents=True, exist_ok=True)
        text, _ = exporter.from_notebook_node(_for_readers(notebook, is_guide=len(name.parts) > 1), resources)
        page.write_text(text, encoding="utf-8")
