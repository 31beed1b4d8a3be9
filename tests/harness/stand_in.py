"""What other people's tests need of pytest and unittest, without reflection. It is copied into projects."""


def attempt(number, test, *arguments):
    """Tests go by number, because a name in a string would not be renamed."""
    try:
        test(*arguments)
    except Exception:
        print(f"{number:d} fail")
    else:
        print(f"{number:d} pass")


def check(condition):
    if not condition:
        raise AssertionError


class TestCase:
    def setUp(self):
        pass

    def assertTrue(self, value, msg=None):
        check(value)

    def assertFalse(self, value, msg=None):
        check(not value)

    def assertEqual(self, first, second, msg=None):
        check(first == second)

    def assertNotEqual(self, first, second, msg=None):
        check(first != second)

    def assertIs(self, first, second, msg=None):
        check(first is second)

    def assertIn(self, member, container, msg=None):
        check(member in container)

    def assertNotIn(self, member, container, msg=None):
        check(member not in container)

    def assertIsInstance(self, value, kind, msg=None):
        check(isinstance(value, kind))
