"""Training, replay, the drive server and the simulator."""

import base64
import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.case import Case, as_process, seconds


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

    return seconds(lambda: replay(f"lap-{scale}", model))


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


_KERAS_SERVER = as_process(serve_keras, scale=1)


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

        return seconds(exchange, count)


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
    return seconds(
        lambda: [renderer(track.pose(along))[0, 0, 0] for along in np.linspace(0, track.length, 1000 * scale)]
    )


def socket_lap(scale: int) -> float:
    from carnd_nb.sim.lap import drive_laps

    with _server() as port:
        return seconds(lambda: drive_laps(port=port, lock_step=True, laps=0.2 * scale))


def real_time(scale: int) -> float:
    from carnd_nb.sim.lap import drive_laps

    return drive_laps(speed=30).summary()["seconds"]


_STEER = "carnd steer train drive-{n} --out steer-{n} --overwrite"
CASES = [
    Case("`steer train`, JPEGs to saved model (ten times: one epoch)", _STEER, tenfold=_STEER + " --epochs 1"),
    Case("`steer train`: of which waiting for input", waiting, memory=False),
    Case("`log`, one simulated lap", "carnd log lap-{n}"),
    Case("`replay`, one simulated lap", replay, ("Keras's `predict_on_batch`", replay_keras)),
    Case("`steer replay --video`", "carnd steer replay lap-{n} --video replay.webm --overwrite"),
    Case("`drive`: start to listening", server_start, ("a `model.predict` server", keras_server_start), tenfold=False),
    Case("Socket: median reply over 10,000 frames", round_trip, ("a `model.predict` server", keras_round_trip)),
    Case("Rendering 1,000 frames of `hills`, one core", render),
    Case("`sim lap --speed 30`", "carnd sim lap --speed 30 --laps {n}", ("real time", real_time)),
    Case("Socket: a fifth of a lap in lock-step", socket_lap),
    Case("`sim record`, a fifth of a lap", "carnd sim record --out {new} --laps {n}/5"),
    Case("`demo`", "carnd demo", tenfold=False),
]
