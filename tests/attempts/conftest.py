import pytest


@pytest.fixture(params=["worker", "plain"])
def driver(request, lean):
    return request.param


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="A.lean"):
        (path := tmp_path / name).write_bytes(text.encode())
        return path

    return write_file
