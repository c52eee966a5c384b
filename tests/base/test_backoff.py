from daystone.base.backoff import Backoff


def test_the_wait_doubles_up_to_the_longest():
    assert [Backoff(60, 900).seconds(failures) for failures in range(7)] == [0, 60, 120, 240, 480, 900, 900]


def test_the_first_failures_can_be_free():
    backoff = Backoff(30, 86_400, factor=4, first_after=3)
    assert [backoff.seconds(failures) for failures in (2, 3, 4, 5, 10**12)] == [0, 30, 120, 480, 86_400]
