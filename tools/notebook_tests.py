"""nbdev-test, with worker processes that end promptly. Each worker imports this file too."""

from execnb.shell import CaptureShell
from nbdev.test import nbdev_test

# A worker makes a shell for each notebook, and at exit each shell would collect all the garbage there is. With
# TensorFlow loaded and a hundred shells, that takes minutes. These shells keep no history or files to tidy up.
CaptureShell.atexit_operations = lambda shell: None

if __name__ == "__main__":
    nbdev_test()
