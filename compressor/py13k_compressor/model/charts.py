"""Tell the mesh quantiser which triangles it may join into polygons, and cut anew, without changing how they look."""

from dataclasses import dataclass

import numpy as np

UV_SLACK, NORMAL_SLACK = 1 / 8, 0.15  # in texels, and as a difference of unit vectors


@dataclass(frozen=True, eq=False)
class Charts:
    """`values` has all that varies across a face, in units of its slack. Only faces of one `skin` bend alike."""

    triangles: np.ndarray
    values: np.ndarray
    skins: np.ndarray

    @staticmethod
    def of(triangles: np.ndarray, texels: np.ndarray, normals: np.ndarray, skins: np.ndarray) -> "Charts":
        return Charts(triangles, np.dstack([texels / UV_SLACK, normals / NORMAL_SLACK]), skins)

    def __call__(self, seed: int, other: int) -> bool:
        """Whether the values of both are one linear function of the plane."""
        if np.ptp(self.skins[[seed, other]]):
            return False
        expected = interpolated(self.triangles[seed], self.values[seed], self.triangles[other])
        return bool(np.abs(expected - self.values[other]).max().round(6) <= 1)


def barycentric(triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Of each point's projection onto its triangle's plane. Triangles have the shape (..., 3, 3)."""
    first, u, v = triangles[..., 0, :], *(triangles[..., at, :] - triangles[..., 0, :] for at in (1, 2))
    uu, uv, vv, pu, pv = (
        (a * b).sum(-1) for a, b in ((u, u), (u, v), (v, v), (points - first, u), (points - first, v))
    )
    area = uu * vv - uv * uv
    area = np.where(area > 0, area, np.inf)
    s, t = (vv * pu - uv * pv) / area, (uu * pv - uv * pu) / area
    return np.stack([1 - s - t, s, t], -1)


def interpolated(triangles: np.ndarray, values: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray((barycentric(triangles, points)[..., None] * values).sum(-2))
