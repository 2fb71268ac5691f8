import pytest


@pytest.fixture
def ray(owner):
    return owner.character()
