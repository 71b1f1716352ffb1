"""Adds this Python's bytecode for some functions to functions.json. It runs on every Python from 2.7 on."""

import base64
import json
import marshal
import os.path
import sys

SOURCES = {
    "scale": "f = lambda x: x / 127.5 - 1.0",
    "centre": "f = lambda x: (x - 128) * (1.0 / 128)",
    "closure": "def g(top):\n    return lambda x, offset=0.5: x / top - offset\nf = g(255.0)",
    "crop": "f = lambda x: x[:, 2:-1, :, ...]",
    "resize": "def f(x):\n    import tensorflow as tf\n    return tf.image.resize_images(x, [4, 6], method=3)",
    "grey": "def f(x):\n    from keras.backend import tf as ktf\n    return ktf.image.rgb_to_grayscale(x)",
    "stretch": (
        "def f(x):\n    low = K.min(x, axis=[1, 2, 3], keepdims=True)\n"
        "    high = K.max(x, axis=[1, 2, 3], keepdims=True)\n    x -= low\n    return x / (high - low)"
    ),
    "pair": "def f(x):\n    a, b = -0.5, 0.5\n    c, d = a, b\n    return c + x * (d - c) / 255",
    "command": "f = lambda x: __import__('os').system('echo ran')",
    "branch": "f = lambda x: x if x else -x",
}

found = {}
for name, source in SOURCES.items():
    space = {}
    exec(compile(source, "model.py", "exec"), space)
    function = space["f"]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    found[name] = [base64.b64encode(marshal.dumps(function.__code__)).decode(), function.__defaults__, cells]

path = os.path.join(os.path.dirname(__file__), "functions.json")
everything = json.load(open(path)) if os.path.exists(path) else {}
everything["{0}.{1}".format(*sys.version_info)] = found
with open(path, "wb") as file:
    file.write(json.dumps(everything, sort_keys=True).encode() + b"\n")
