"""Meeting a budget: what would fit, and the least visible loss that does."""
