"""Hand the requirements, extras and console scripts in settings.ini to setuptools."""

from configparser import ConfigParser

from setuptools import setup

settings = ConfigParser()
settings.read("settings.ini", encoding="utf-8")

setup(
    install_requires=settings["requirements"]["install"].split(),
    extras_require={name: packages.split() for name, packages in settings["extras"].items()},
    entry_points={
        "console_scripts": [f"{name} = {target}" for name, target in settings["scripts"].items()],
        "nbdev": ["carnd_nb = carnd_nb._modidx:d"],
    },
)
