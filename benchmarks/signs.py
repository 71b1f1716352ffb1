"""Loading, augmenting, training and predicting in the sign half."""

import subprocess
import sys
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.case import Case, seconds, sign_pictures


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
    batches, rng = sign_pictures(12_800 * scale).reshape(-1, 128, 32, 32, 3), np.random.default_rng(0)
    return seconds(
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
    pictures = sign_pictures(12_800 * scale)
    return seconds(lambda: [both(image=picture)["image"][0, 0, 0] for picture in pictures], 3)


def load_folders(scale: int) -> float:
    from carnd_nb.signs.loading import load_signs

    return seconds(lambda: load_signs(f"folders-{scale}"))


def load_again(scale: int) -> float:
    load_folders(scale)
    return load_folders(scale)


def keras_folders(scale: int) -> float:
    from carnd_nb.core.backend import keras

    return seconds(lambda: list(keras.utils.image_dataset_from_directory(f"folders-{scale}", image_size=(32, 32))))


def classify(scale: int, model: str = "best") -> float:
    from carnd_nb.signs.prediction import Classifier

    classifier, pictures = Classifier(model), sign_pictures(5000 * scale)
    return seconds(lambda: classifier.logits(pictures), 3 if scale == 1 else 1)


def classify_vgg(scale: int) -> float:
    return classify(scale, "vgg")


def photograph(scale: int) -> float:
    from carnd_nb.signs.prediction import Classifier

    classifier = Classifier()
    return seconds(lambda: classifier.predict(f"photo-{scale}.jpg"), 5)


def keras_script(scale: int) -> float:
    script = """import carnd_nb.signs.networks, keras
from carnd_nb.runs import SHIPPED
picture = keras.utils.img_to_array(keras.utils.load_img('scenes-1/0.jpg', target_size=(32, 32)))
keras.saving.load_model(SHIPPED / 'best' / 'model.keras').predict(picture[None])"""
    return seconds(lambda: subprocess.run([sys.executable, "-c", script], check=True, capture_output=True))


def grad_cam(scale: int) -> float:
    from carnd_nb.signs.gradients import Inspector

    inspector, pictures = Inspector(), sign_pictures(12 * scale)
    return seconds(lambda: inspector.grad_cam(pictures), 5)


CASES = [
    Case("`fast` signs: all epochs", fast_epochs, ("one `vgg` epoch", vgg_epoch), tenfold=False),
    Case("`signs train --epochs 3`", "carnd signs train signs.npz --out short --epochs 3 --overwrite", tenfold=False),
    Case("LeNet epoch, topped up to 810 a class", topped_up_epoch),
    Case("A's five operations, 12,800 pictures, one core", augment, ("Albumentations", albumentations)),
    Case("`signs.load`, 1,000 files", load_folders, ("Keras's folder loader", keras_folders)),
    Case("`signs.load` again, from the cache", load_again, ("Keras's folder loader", keras_folders)),
    Case("`best` on 5,000 pictures, one core", classify, ("`vgg` in the same runtime", classify_vgg)),
    Case("`signs evaluate`", "carnd signs evaluate signs.npz", tenfold=False),
    Case("`signs predict`, one 800x600 scene", "carnd signs predict scenes-{n}", ("a Keras script", keras_script)),
    Case("`signs predict`, 1.2 megapixels", "carnd signs predict photo-{n}.jpg"),
    Case("`predict`, 1.2 megapixels", photograph),
    Case("Grad-CAM, 12 pictures", grad_cam),
]
