"""Which paths a program could open, write or list, worked out without running it."""
