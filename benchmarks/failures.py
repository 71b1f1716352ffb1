"""Explaining a failed drive."""

from typing import TYPE_CHECKING

from benchmarks.case import Case, seconds

if TYPE_CHECKING:
    from carnd_nb.sim.results import Laps


def _failed_lap(scale: int) -> Laps:
    from carnd_nb import driving, sim

    pilot = driving.Pilot()
    return sim.drive_laps(lambda picture: 0.07 * pilot(picture), "hills", speed=30, laps=0.25 * scale)


def diagnosis(scale: int) -> float:
    lap = _failed_lap(scale)
    return seconds(lambda: lap.diagnosis)


def figure(scale: int) -> float:
    lap = _failed_lap(scale)
    return seconds(lambda: lap.plot().png())


CASES = [
    Case("The likely cause of a failed lap", diagnosis),
    Case("A failed lap's figure, with its cause and nine saliency maps", figure),
]
