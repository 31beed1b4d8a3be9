"""The files of a release that are the same for every system."""

import io
import zipapp

from PIL import Image

from py13k_builder.bundle.result import Result
from py13k_builder.tools.release import artwork, texts
from py13k_builder.tools.release.animation import animation
from py13k_builder.tools.release.film import Film
from py13k_builder.tools.release.libraries import dependencies, unsafe_to_fetch
from py13k_builder.tools.release.names import ANIMATION, COVER, ICON, Names

INTERPRETER = "/usr/bin/env python3"  # which the launcher for Windows understands too


def games(names: Names, result: Result) -> dict[str, bytes]:
    """The zip, and the other two forms that hold it."""
    zipapp.create_archive(io.BytesIO(result.archive), pyz := io.BytesIO(), INTERPRETER)
    files = {names.zip: result.archive, names.pyz: pyz.getvalue()}
    if not unsafe_to_fetch(result.requires):
        files[names.launcher] = texts.launcher(names, result.archive, dependencies(result.requires))
    return files


def pictures(names: Names, film: Film, cover: Image.Image | None, icon: Image.Image | None) -> dict[str, bytes]:
    """`cover` and `icon` are the developer's own."""
    assert film.still
    frame, icon = film.still.picture, icon or film.icon
    return {
        COVER: artwork.png(artwork.own_cover(cover) if cover else artwork.cover(frame, names.game)),
        ANIMATION: animation(film.clip),
        ICON: artwork.png(artwork.own_icon(icon) if icon else artwork.icon(frame, names.game)),
    }
