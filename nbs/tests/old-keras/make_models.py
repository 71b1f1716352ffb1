"""Saves tiny networks with whichever old Keras runs this, and that Keras's own outputs beside them.

The files here came from Keras 1.2.2 and 2.0.8 (on TensorFlow 1.4 and Theano 1.0, Python 3.6), and from 2.13.1.
"""

import json
import os.path

import keras
import numpy as np
from keras import backend as K
from keras import layers as L

IS_ONE = keras.__version__.startswith("1")
IS_THEANO = K.backend() == "theano"
if IS_THEANO:
    import theano.ifelse  # old Keras forgets to
random = np.random.RandomState(0)
SHAPE = (16, 20, 3)


def conv(filters, stride=1, padding="valid", first=False, **rest):
    if IS_ONE:
        ordering = "th" if first else "tf"
        return L.Convolution2D(filters, 3, 2, subsample=(stride, stride), border_mode=padding, dim_ordering=ordering, **rest)
    ordering = "channels_first" if first else "channels_last"
    return L.Conv2D(filters, (3, 2), strides=stride, padding=padding, data_format=ordering, **rest)


def shrink_1(x):
    import tensorflow as tf

    return tf.image.resize_images(x, (9, 11))


def shrink_2(x):
    import tensorflow as tf

    return tf.image.resize(x, (9, 11), method="area")


def stretch(x):
    low = K.min(x, axis=[1, 2, 3], keepdims=True)
    return (x - low) / (K.max(x, axis=[1, 2, 3], keepdims=True) - low) - 0.5


def sequential():
    resize = shrink_1 if keras.__version__ < "2.1" else shrink_2
    return keras.models.Sequential([
        L.Cropping2D(((2, 1), (0, 0)), input_shape=SHAPE), L.Lambda(resize), L.Lambda(lambda x: x / 127.5 - 1),
        conv(4, 2, "same", activation="elu"), L.BatchNormalization(), L.SpatialDropout2D(0.2), L.LeakyReLU(0.1),
        L.MaxPooling2D(), L.Flatten(), L.Dropout(0.5), L.Dense(5), L.PReLU(), L.Dense(3, activation="hard_sigmoid"),
    ])


def functional():
    pictures = L.Input(SHAPE)
    x = L.Lambda(stretch)(pictures)
    part = L.Input(SHAPE)
    inner = keras.models.Model(part, conv(2, padding="same")(L.BatchNormalization()(conv(3, padding="same")(part))))
    shared = conv(2, padding="same", activation="relu")
    one, other = shared(x), shared(L.Lambda(lambda x: x[:, :, :, ::-1])(x))
    if IS_ONE:
        x = L.merge([L.merge([one, other], mode="sum"), inner(x)], mode="concat")
    else:
        x = L.concatenate([L.add([one, other]), inner(x)])
    x = L.GlobalAveragePooling2D()(L.ZeroPadding2D((1, 2))(x))
    return keras.models.Model(pictures, L.Dense(3, activation="softmax")(x))


def apart():
    norm = L.BatchNormalization(mode=2, axis=1, input_shape=SHAPE)
    return keras.models.Sequential([norm, conv(2), L.ELU(), L.AveragePooling2D(), L.Flatten(), L.Dense(1)])


def channels_first():
    order = {"dim_ordering": "th"} if IS_ONE else {"data_format": "channels_first"}
    scale = L.Lambda(lambda x: x / 255.0, input_shape=(3, 16, 20), output_shape=(3, 16, 20))
    middle = [conv(4, 2, first=True), L.BatchNormalization(axis=1), L.MaxPooling2D(**order), L.Flatten()]
    return keras.models.Sequential([scale] + middle + [L.Dense(2)])


def with_operators():
    pictures = L.Input(SHAPE)
    x = L.RandomFlip()(pictures / 127.5 - 1)
    x = conv(2, activation=L.LeakyReLU(0.3))(L.Normalization()(x))
    return keras.models.Model(pictures, L.Dense(2)(L.Flatten()(x)))


if IS_THEANO:
    NETWORKS = [(channels_first, ".h5")]
elif keras.__version__ < "2.1":
    NETWORKS = [(sequential, ".h5"), (functional, ".h5")] + [(apart, ".json")] * IS_ONE
else:
    NETWORKS = [(sequential, ".keras"), (functional, ".keras"), (functional, ".h5"), (with_operators, ".h5")]

folder = os.path.dirname(os.path.abspath(__file__))
record = os.path.join(folder, "outputs.json")
outputs = json.load(open(record)) if os.path.exists(record) else {}
pictures = (np.arange(2 * 16 * 20 * 3) ** 2 % 251).reshape((2,) + SHAPE).astype("float32")
for make, suffix in NETWORKS:
    model = make()
    weights = [random.uniform(-0.6, 0.6, np.shape(array)) for array in model.get_weights()]
    model.set_weights([abs(array) + 0.1 if array.ndim < 2 else array for array in weights])
    for layer in model.layers:
        getattr(layer, "finalize_state", lambda: None)()
    name = "-".join([keras.__version__, K.backend(), make.__name__.replace("_", "-")]) + suffix
    path = os.path.join(folder, name)
    if suffix == ".json":
        json.dump(model.to_json(), open(path, "w"))
        model.save_weights(path[:-4] + "h5")
    else:
        model.save(path)
    fed = pictures.transpose(0, 3, 1, 2) if make is channels_first else pictures
    outputs[name] = model.predict(fed, batch_size=1).tolist()
json.dump(outputs, open(record, "w"), indent=1, sort_keys=True)
