import pytest

from tests.web.site import Service, Visitor


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path / "home") as service:
        yield service


@pytest.fixture
def visitor(service):
    """Signed in."""
    visitor = Visitor(service)
    assert visitor.sign_in().request.path == "/"
    return visitor
