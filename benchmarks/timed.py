"""What is timed from Python. Each function runs in a process of its own, gets the scale, and returns seconds."""

import base64
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np


def _seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def _pictures(count: int) -> Any:
    with np.load("signs.npz") as saved:
        return np.resize(saved["test_pictures"], (count, 32, 32, 3))


def _train_signs(recipe: Any, **options: Any) -> float:
    from carnd_nb.signs.training import train

    return train("signs.npz", getattr(recipe, "name", recipe), recipe, overwrite=True, **options).record.seconds


def vgg_epoch(scale: int) -> float:
    return _train_signs("vgg", stop_after=1)


def fast_epochs(scale: int) -> float:
    return _train_signs("fast")


def topped_up_epoch(scale: int) -> float:
    from carnd_nb.signs.recipes import RECIPES

    return _train_signs(replace(RECIPES["lenet-augmented"], top_up_to={1: 810, 10: 10_870}[scale]), stop_after=1)


def augment(scale: int) -> float:
    import cv2

    from carnd_nb.signs import augmentation

    cv2.setNumThreads(1)
    batches, rng = _pictures(12_800 * scale).reshape(-1, 128, 32, 32, 3), np.random.default_rng(0)
    return _seconds(
        lambda: [augmentation.augment(batch, augmentation.REFERENCE_A, rng)[0, 0, 0, 0] for batch in batches], 3
    )


def albumentations(scale: int) -> float:
    sys.path.insert(0, "apart")
    import albumentations as a
    import cv2

    cv2.setNumThreads(1)
    geometry = a.Affine(
        (0.94, 1.06), translate_px=(-2, 2), rotate=(-7, 7), shear=(-8, 8), border_mode=cv2.BORDER_REPLICATE, p=1
    )
    both = a.Compose([a.MultiplicativeNoise((0.88, 1), per_channel=True, p=1), geometry])
    pictures = _pictures(12_800 * scale)
    return _seconds(lambda: [both(image=picture)["image"][0, 0, 0] for picture in pictures], 3)


def load_folders(scale: int) -> float:
    from carnd_nb.signs.loading import load_signs

    return _seconds(lambda: load_signs(f"folders-{scale}"))


def load_again(scale: int) -> float:
    load_folders(scale)
    return load_folders(scale)


def keras_folders(scale: int) -> float:
    from carnd_nb.core.backend import keras

    return _seconds(lambda: list(keras.utils.image_dataset_from_directory(f"folders-{scale}", image_size=(32, 32))))


def classify(scale: int, model: str = "best") -> float:
    from carnd_nb.signs.prediction import Classifier

    classifier, pictures = Classifier(model), _pictures(5000 * scale)
    return _seconds(lambda: classifier.logits(pictures), 3 if scale == 1 else 1)


def classify_vgg(scale: int) -> float:
    return classify(scale, "vgg")


def photograph(scale: int) -> float:
    from carnd_nb.signs.prediction import Classifier

    classifier = Classifier()
    return _seconds(lambda: classifier.predict(f"photo-{scale}.jpg"), 5)


def keras_script(scale: int) -> float:
    script = """import carnd_nb.signs.networks, keras
from carnd_nb.runs import SHIPPED
picture = keras.utils.img_to_array(keras.utils.load_img('scenes-1/0.jpg', target_size=(32, 32)))
keras.saving.load_model(SHIPPED / 'best' / 'model.keras').predict(picture[None])"""
    return _seconds(lambda: subprocess.run([sys.executable, "-c", script], check=True, capture_output=True))


def grad_cam(scale: int) -> float:
    from carnd_nb.signs.gradients import Inspector

    inspector, pictures = Inspector(), _pictures(12 * scale)
    return _seconds(lambda: inspector.grad_cam(pictures), 5)


def waiting(scale: int) -> float:
    return json.loads(Path(f"steer-{scale}", "run.json").read_bytes())["waiting"]


def _keras_pilot(method: str) -> Callable[[Any], float]:
    from carnd_nb.keras_files import load_keras
    from carnd_nb.runs import find_model

    model = load_keras(find_model(None, "driving")[0])
    options = {"verbose": 0} if method == "predict" else {}
    return lambda picture: float(getattr(model, method)(picture[None], **options)[0, 0])


def replay(scale: int, model: Any = None) -> float:
    from carnd_nb.driving.replay import replay

    return _seconds(lambda: replay(f"lap-{scale}", model))


def replay_keras(scale: int) -> float:
    return replay(scale, _keras_pilot("predict_on_batch"))


def serve_keras(scale: int) -> float:
    from carnd_nb.driving.server import drive

    drive(_keras_pilot("predict"), port=0)
    return 0


@contextmanager
def _server(*command: str) -> Iterator[int]:
    with subprocess.Popen(command or ["carnd", "drive", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(found[1]) for line in server.stderr or () if (found := re.search(r"0\.1:(\d+)", line)))
        finally:
            server.kill()


def server_start(scale: int, *command: str) -> float:
    start = time.perf_counter()
    with _server(*command):
        return time.perf_counter() - start


_KERAS_SERVER = (sys.executable, "-m", "benchmarks.timed", "serve_keras", "1")


def keras_server_start(scale: int) -> float:
    return server_start(scale, *_KERAS_SERVER)


def _round_trips(port: int, count: int) -> float:
    """The median time from sending a new picture, already cut into fragments, to having its reply."""
    from websockets.frames import Frame, Opcode

    from carnd_nb.sim.client import FRAGMENT, SimulatorClient

    messages = []
    for file in sorted(Path("drive-1/IMG").glob("center*"))[:100]:
        text = b'42["telemetry",{"speed":"20.0000","image":"%s"}]' % base64.b64encode(file.read_bytes())
        starts = range(0, len(text), FRAGMENT)
        frames = [
            Frame(Opcode.CONT if at else Opcode.TEXT, text[at : at + FRAGMENT], at == starts[-1]) for at in starts
        ]
        messages.append(b"".join(frame.serialize(mask=True) for frame in frames))
    with SimulatorClient(port) as client:
        client.receive(10)

        def exchange() -> None:
            client._socket.socket.sendall(messages[client.due % len(messages)])
            if client.receive(10) != "steer":
                raise RuntimeError("no reply")

        return _seconds(exchange, count)


def round_trip(scale: int) -> float:
    with _server() as port:
        return _round_trips(port, 10_000 * scale)


def keras_round_trip(scale: int) -> float:
    with _server(*_KERAS_SERVER) as port:
        return _round_trips(port, 200)


def render(scale: int) -> float:
    import cv2

    from carnd_nb.sim.renderer import Renderer
    from carnd_nb.sim.tracks import make_track

    cv2.setNumThreads(1)
    track = make_track("hills")
    renderer = Renderer(track)
    return _seconds(
        lambda: [renderer(track.pose(along))[0, 0, 0] for along in np.linspace(0, track.length, 1000 * scale)]
    )


def socket_lap(scale: int) -> float:
    from carnd_nb.sim.lap import drive_laps

    with _server() as port:
        return _seconds(lambda: drive_laps(port=port, lock_step=True, laps=0.2 * scale))


def real_time(scale: int) -> float:
    from carnd_nb.sim.lap import drive_laps

    return drive_laps(speed=30).summary()["seconds"]


def _sign_panel(scale: int) -> Any:
    from carnd_nb.signs.loading import load_signs
    from carnd_nb.signs.widgets import AugmentationPanel

    data = load_signs("signs.npz")
    return AugmentationPanel(replace(data, train=data.train[np.tile(np.arange(len(data.train)), scale)]))


def sign_sliders(scale: int) -> float:
    return _seconds(_sign_panel(scale).redraw, 20)


def matplotlib_grid(scale: int) -> float:
    from carnd_nb.core.plots import show_grid

    pictures = _pictures(36)
    return _seconds(lambda: show_grid(pictures)._repr_png_(), 5)


def try_button(scale: int) -> float:
    return _seconds(_sign_panel(scale).try_ranges)


def upload(scale: int) -> float:
    from datetime import datetime

    from carnd_nb.signs.widgets import UploadPanel

    panel, facts = UploadPanel(), {"type": "", "size": 0, "last_modified": datetime.now()}
    panel.upload.value = [
        {"name": f.name, "content": f.read_bytes(), **facts} for f in Path(f"scenes-{scale}").iterdir()
    ]
    return _seconds(panel.redraw, 5)


def driving_sliders(scale: int) -> float:
    from carnd_nb.driving.widgets import VariationPanel

    return _seconds(VariationPanel(f"drive-{scale}").redraw, 20)


def frame_browser(scale: int) -> float:
    from carnd_nb.driving.widgets import FrameBrowser

    return _seconds(FrameBrowser(f"drive-{scale}").redraw, 20)


def cockpit(scale: int) -> float:
    from carnd_nb.sim.cockpit import Cockpit

    return _seconds(Cockpit("hills").tick, 50 * scale)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](int(sys.argv[2])))
