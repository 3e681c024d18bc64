"""What the tests share."""

import importlib
import random
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2]


def need(module):
    """Imports the module, or skips what asked for it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise unittest.SkipTest(f"{module} is not installed") from None


def noise(size, seed=0):
    return bytearray(random.Random(seed).randbytes(size))


class Case(unittest.TestCase):
    def refuses(self, exception, pattern, function, *arguments, **keywords):
        with self.assertRaisesRegex(exception, pattern):
            function(*arguments, **keywords)
