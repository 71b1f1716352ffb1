"""What a slider, a button or an upload costs in the kernel."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.case import Case, seconds, sign_pictures


def _sign_panel(scale: int) -> Any:
    from carnd_nb.signs.loading import load_signs
    from carnd_nb.signs.widgets import AugmentationPanel

    data = load_signs("signs.npz")
    return AugmentationPanel(replace(data, train=data.train[np.tile(np.arange(len(data.train)), scale)]))


def sign_sliders(scale: int) -> float:
    return seconds(_sign_panel(scale).redraw, 20)


def matplotlib_grid(scale: int) -> float:
    from carnd_nb.core.plots import show_grid

    pictures = sign_pictures(36)
    return seconds(lambda: show_grid(pictures, alt="").png(), 5)


def try_button(scale: int) -> float:
    return seconds(_sign_panel(scale).try_ranges)


def upload(scale: int) -> float:
    from carnd_nb.signs.widgets import UploadPanel

    panel = UploadPanel()
    files = {file.name: file.read_bytes() for file in Path(f"scenes-{scale}").iterdir()}
    return seconds(lambda: panel.show([panel.classify(*file) for file in files.items()], []), 5)


def driving_sliders(scale: int) -> float:
    from carnd_nb.driving.widgets import VariationPanel

    return seconds(VariationPanel(f"drive-{scale}").redraw, 20)


def frame_browser(scale: int) -> float:
    from carnd_nb.driving.widgets import FrameBrowser

    return seconds(FrameBrowser(f"drive-{scale}").redraw, 20)


def cockpit(scale: int) -> float:
    from carnd_nb.sim.cockpit import Cockpit

    return seconds(Cockpit("hills").tick, 50 * scale)


CASES = [
    Case("Slider: sign augmentation", sign_sliders, ("a matplotlib grid", matplotlib_grid)),
    Case("Slider: driving augmentation", driving_sliders),
    Case("Slider: frame browser", frame_browser),
    Case("Cockpit: one frame", cockpit),
    Case("Upload box: one scene", upload),
    Case("The button that trains for 30 s", try_button, tenfold=False),
]
