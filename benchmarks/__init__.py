"""One script for each claim, each beside its peer. `make bench` runs them."""
