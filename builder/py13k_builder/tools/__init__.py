"""What the commands do beyond a plain build. Each gives values, and leaves the printing to `cli`."""
