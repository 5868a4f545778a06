import pytest

from tendice_edu.hosts.server.throttle import Throttle, TooManyTries


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def tries_allowed(throttle, addresses):
    allowed = 0
    for address in addresses:
        try:
            throttle.check(address)
        except TooManyTries:
            continue
        throttle.count(address)
        allowed += 1
    return allowed


def test_an_address_gets_a_burst_and_then_one_try_a_pause():
    clock = Clock()
    throttle = Throttle(10, 6, clock)
    assert tries_allowed(throttle, ["a"] * 50) == 10
    with pytest.raises(TooManyTries, match="Wait 6 seconds"):
        throttle.check("a")
    assert tries_allowed(throttle, ["b"]) == 1
    clock.now += 12
    assert tries_allowed(throttle, ["a"] * 50) == 2
    clock.now += 10_000
    assert tries_allowed(throttle, ["a"] * 50) == 10


def test_changing_address_gains_little():
    assert tries_allowed(Throttle(10, 6, Clock()), map(str, range(1000))) == 100
