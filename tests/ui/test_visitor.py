import pytest

from w2vlab.ui.shell.visitor import is_private


def request(host, origin=None, **more):
    return {"Host": host, "Origin": origin or f"http://{host}", **more}


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1"])
@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:8501", "[::1]:8501"])
def test_the_default_way_of_serving_is_private(address, host):
    assert is_private(address, 8501, request(host))


@pytest.mark.parametrize("address", [None, "", "0.0.0.0", "::", "192.0.2.7", "lab.test"])
def test_any_other_address_makes_everyone_a_visitor(address):
    assert not is_private(address, 8501, request("localhost:8501"))


@pytest.mark.parametrize(
    "headers",
    [
        request("lab.test:8501"),
        request("localhost.lab.test:8501"),
        request("localhost:9000"),
        request("localhost:port"),
        request("127.0.0.1:8501", origin="https://lab.test"),
        request("127.0.0.1:8501", origin="null"),
        request("localhost:8501", **{"X-Forwarded-For": "192.0.2.7"}),
        request("localhost:8501", Forwarded="for=192.0.2.7"),
        request("localhost:8501", Via="1.1 proxy"),
        {"Host": "localhost:8501"},
        {},
    ],
)
def test_so_does_another_host_name_or_any_sign_of_a_proxy(headers):
    assert not is_private("127.0.0.1", 8501, headers)
