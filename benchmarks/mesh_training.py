"""Train the network of the smooth mesh coder, and print its weights for `mesh/decode.py`.

    python -m benchmarks.mesh_training

Other weights are another file format. Training is in floats, so another machine may find weights that differ, and are
about as good.
"""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from benchmarks.mesh_corpus import BONES, bones, folder_of, load
from py13k_compressor.mesh.decode import (
    FREEDOM,
    LEAST_SPREAD,
    MEANS,
    NEURONS,
    SPREADS,
    WEIGHT_SCALE,
    ZERO_WEIGHT,
    dot,
    growth,
    minus,
)
from py13k_compressor.mesh.quantise.rings import Vector
from py13k_compressor.mesh.quantise.shape import Shape, shape_of
from py13k_compressor.mesh.traversal import Traversal

# None is in a set of `mesh_size`, or is the mirror image of one that is.
TRAINING_BONES = """
    C_1 C_4 Ca_1 Ca_6 Ca_12 Calcaneal_tuber_L Carpal_II_L Carpal_III_L Carpal_Sesamoid_L Carpal_accessory_L Femoris_L
    Femoris_fabellae_L_1 L_3 Lingual_bone_1 Lingual_bone_2 Lingual_bone_4 Lingual_bone_7 Metatarsi_L_1
    Os_metacarpale_III_L Patella_L Pelvis Phalanges_B_2_L_1 Phalanges_B_3_L_1 Phalanges_B_L_1
    Phalanxpmxinutlis_digiti_V_L Scapula_L Tarsus_L_I Tarsus_L_III Tarsus_L_IV Tibia_L Ulna_L eye_L
"""
TRAINING_ROBOT_PARTS = "finger_distal", "forearm", "shoulder"
OUTPUTS = 9
STEPS, BATCH, RATE = 25_000, 512, 0.01
SPARSITY = 2e-4  # a game pays for the weights, and least for small ones
ROUNDING_STARTS = 0.6  # of the steps
LARGEST_WEIGHT = 24  # so that no letter needs escaping


class Recorder(Traversal):
    """A row for each corner: the option taken, the frame's scale, its place in the frame, and the network's inputs."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape, is_smooth=True)
        self.rows: list[list[float]] = []

    def tell_corner(self, behind: Vector, ring: tuple[Vector, ...], corner: Vector) -> None:
        if self.surface and ring[1:]:
            middle, axes, size, inputs = self.surface.view(behind, ring)
            taken = [*self.surface.options(ring), corner].index(corner)
            self.rows.append([taken, size, *[dot(minus(corner, middle), axis) for axis in axes], *inputs])


def examples() -> Iterator[list[float]]:
    robot = folder_of(BONES).parents[1] / "third_party" / "kinova" / "meshes_decimated"
    paths = [*bones(TRAINING_BONES), *(robot / f"{name}.stl" for name in TRAINING_ROBOT_PARTS)]
    for path, other_bits in zip(paths, cycle([6, 7, 10])):
        for bits in 8, other_bits:
            recorder = Recorder(shape_of(load(path), bits))
            recorder.script()
            yield from recorder.rows


def slopes(outputs: np.ndarray, taken: np.ndarray, size: np.ndarray, place: np.ndarray) -> np.ndarray:
    """How the length of each corner's code changes with each of the network's outputs."""
    odds, _, scales = np.split(growth(outputs), [MEANS, SPREADS], axis=1)
    options, is_new = np.arange(MEANS), taken == MEANS
    spreads = size * scales / 4 + LEAST_SPREAD
    miss = (place - outputs[:, MEANS:SPREADS] * size / 4) / spreads
    pull = miss * (FREEDOM + 3) / (FREEDOM + np.square(miss).sum(1, keepdims=True))
    log_slope = 1 / np.sqrt(1 + np.square(outputs) / 16)  # of `growth`
    return np.hstack(
        [
            (odds / (1 + odds) - (options == taken)) * (options <= taken) * log_slope[:, :MEANS],
            -pull / spreads * size / 4 * is_new,
            (1 - pull * miss) * (1 - LEAST_SPREAD / spreads) * log_slope[:, SPREADS:] * is_new,
        ]
    )


class Layer:
    """Trained by Adam. Late on, weights are fixed as they come near a letter's value, and the rest make up for it."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self.mean, self.square = np.zeros((2, *weights.shape))
        self.is_fixed = np.zeros(weights.shape, bool)

    def rounded(self) -> np.ndarray:
        return np.asarray(np.rint(self.weights * WEIGHT_SCALE).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT))

    def step(self, slope: np.ndarray, done: float) -> None:
        slope = slope + SPARSITY * np.sign(self.weights)
        self.mean += (slope - self.mean) / 10
        self.square += (np.square(slope) - self.square) / 100
        self.weights -= RATE * (1.02 - done) * self.mean / (np.sqrt(self.square) + 1e-6) * ~self.is_fixed
        self.weights = self.weights.clip(-LARGEST_WEIGHT / WEIGHT_SCALE, LARGEST_WEIGHT / WEIGHT_SCALE)
        rounded = self.rounded()
        self.is_fixed |= abs(rounded - self.weights * WEIGHT_SCALE) < (done - ROUNDING_STARTS) * 1.5
        self.weights = np.where(self.is_fixed, rounded / WEIGHT_SCALE, self.weights)

    def text(self) -> str:
        return "\n".join(f'    b"{bytes(map(int, row)).decode()}"' for row in self.rounded() + ZERO_WEIGHT)


def train(rows: np.ndarray) -> tuple[Layer, Layer]:
    random = np.random.default_rng(0)
    columns = np.split(rows, [1, 2, 5], axis=1)
    hidden = Layer(random.normal(0, 0.1, (NEURONS, columns[-1].shape[1])))
    output = Layer(random.normal(0, 0.1, (OUTPUTS, NEURONS)))
    for step in range(STEPS):
        batch = random.integers(len(rows), size=BATCH)
        taken, size, place, inputs = (column[batch] for column in columns)
        neurons = np.maximum(inputs @ hidden.weights.T, 0)
        slope = slopes(neurons @ output.weights.T, taken, size, place) / BATCH
        hidden.step((slope @ output.weights * (neurons > 0)).T @ inputs, step / STEPS)
        output.step(slope.T @ neurons, step / STEPS)
    return hidden, output


if __name__ == "__main__":
    hidden, output = train(np.array([*examples()]))
    print(f"HIDDEN_WEIGHTS = (\n{hidden.text()}\n)\nOUTPUT_WEIGHTS = (\n{output.text()}\n)")
