"""Differential evolution, for a cost that takes a whole population at once."""

from collections.abc import Callable

import numpy as np

CROSSOVER = 0.8


def evolve(
    cost: Callable[[np.ndarray], np.ndarray], population: np.ndarray, generations: int, chance: np.random.Generator
) -> tuple[np.ndarray, float]:
    """The best row, and its cost. A column that is the same throughout stays so."""
    costs, size = cost(population), len(population)
    for _ in range(generations):
        leaders = np.argsort(costs, kind="stable")[chance.integers(size // 5, size=size)]
        first, second = population[chance.integers(size, size=(2, size))]
        moved = population[leaders] + (first - second) * chance.uniform(0.1, 0.9, (size, 1))
        trials = np.where(chance.random(population.shape) < CROSSOVER, moved, population)
        trial_costs = cost(trials)
        is_better = trial_costs < costs
        population[is_better], costs[is_better] = trials[is_better], trial_costs[is_better]
    return population[costs.argmin()], float(costs.min())
