"""The jobs that run.py does inside .venv."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
