import pytest


@pytest.fixture(params=["four services", "autorel serve"])
def gateway(request):
    """The gateway in each of its arrangements."""
    if request.param == "four services":
        return request.getfixturevalue("services")["gateway"]
    return request.getfixturevalue("standalone")
