"""The self-extractors. Each is specialised for one payload, shrunk, and put at the head of `__main__.py`."""
