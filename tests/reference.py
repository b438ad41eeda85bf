"""Other people's data, which is read in place from beside the checkout and never copied."""

import pytest

from tests.servers import ROOT

SHARED = ROOT.parent / "shared"


def each_reference(pattern):
    """Return a parameter for each path that matches, or one that skips if there is none."""
    if paths := sorted(SHARED.glob(pattern)):
        return [pytest.param(path, marks=pytest.mark.reference) for path in paths]
    absent = pytest.mark.skip(f"../shared has no {pattern}")
    return [pytest.param(SHARED / "absent", marks=[pytest.mark.reference, absent])]
