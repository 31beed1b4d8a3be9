"""As much of pytest and unittest as other people's tests need, without their reflection. It is copied into projects.

Errors' texts are never read, since that would keep names: `match` is ignored.
"""

from contextlib import nullcontext


def attempt(number, test, *arguments):
    """Tests go by number, because a name in a string would not be renamed."""
    try:
        test(*arguments)
    except Exception:
        print(f"{number:d} fail")
    else:
        print(f"{number:d} pass")


def fail(message=""):
    raise AssertionError


def check(condition):
    if not condition:
        fail()


class raises:
    def __init__(self, expected, match=""):
        self.expected = expected

    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        check(kind is not None)
        return issubclass(kind, self.expected)


class TestCase:
    @classmethod
    def setUpClass(cls):
        pass

    def setUp(self):
        pass

    def subTest(self, msg=None, **labels):
        return nullcontext()

    def fail(self, msg=None):
        fail()

    def assertTrue(self, value, msg=None):
        check(value)

    def assertFalse(self, value, msg=None):
        check(not value)

    def assertEqual(self, first, second, msg=None):
        check(first == second)

    def assertNotEqual(self, first, second, msg=None):
        check(first != second)

    def assertAlmostEqual(self, first, second, places=7, msg=None):
        check(first == second or round(first - second, places) == 0)

    def assertIs(self, first, second, msg=None):
        check(first is second)

    def assertIsNone(self, value, msg=None):
        check(value is None)

    def assertIn(self, member, container, msg=None):
        check(member in container)

    def assertNotIn(self, member, container, msg=None):
        check(member not in container)

    def assertIsInstance(self, value, kind, msg=None):
        check(isinstance(value, kind))

    def assertRaises(self, expected, function=None, *arguments, **keywords):
        if function is None:
            return raises(expected)
        with raises(expected):
            return function(*arguments, **keywords)
