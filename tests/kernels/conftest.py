import numpy as np
import pytest

from blitzrt import kernels


@pytest.fixture(params=kernels.instruction_sets(), ids=lambda each: each.name)
def every_instruction_set(request):
    with kernels.using(request.param):
        yield


@pytest.fixture
def random():
    return np.random.default_rng(7)
