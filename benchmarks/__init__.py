"""Times every feature through each interface, at its usual size and at ten times that. See docs/speed.md."""
