import pytest

from . import Scene


def pytest_generate_tests(metafunc):
    marks = [mark.args for mark in metafunc.definition.iter_markers("promise")]
    if marks:
        ids = [f"{name}:{key}" for name, key in marks]
        metafunc.parametrize("scene", marks, ids=ids, indirect=True)


@pytest.fixture
def scene(request):
    return Scene(*request.param)
