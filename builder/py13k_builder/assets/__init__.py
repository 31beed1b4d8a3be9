"""One folder for each kind of asset, behind the interface in `kind.py`."""
