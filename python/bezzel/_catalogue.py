"""What comes with the package."""

import json

from . import _native


def models() -> list[str]:
    """The names of the bundled models, which `load` takes."""
    return list(json.loads(_native.catalogue())["models"])


def patterns() -> list[str]:
    """The names of the bundled constructions, which `pattern=` takes."""
    return list(json.loads(_native.catalogue())["patterns"])


def engines() -> dict[str, str]:
    """The name of each engine, which `engine=` takes, with the models that it suits."""
    return dict(json.loads(_native.catalogue())["engines"])
