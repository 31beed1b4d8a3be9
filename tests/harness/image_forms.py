"""Write every form in which a build could ship some images, for `surfaces.py` to compare."""

from pathlib import Path

from py13k_builder.assets.image.forms import exact_picture, smallest_file
from py13k_builder.assets.image.sight import Sight
from py13k_builder.bundle.startup import decoder_text
from py13k_compressor.image import decode
from py13k_compressor.image.encode import encode
from py13k_compressor.image.files import Effort
from tests.harness import surfaces
from tests.harness.project import python

SIGHTS = Sight.RGBA, Sight.CONVERTED, Sight.SURFACE


def decoded_as_shipped(pictures):
    coded = encode(pictures)
    exec(decoder_text(Path(decode.__file__), coded.constants), scope := {})
    return scope["b"](b"anything may come first" + coded.stream)


def write_forms(files, folder, effort=Effort.USUAL):
    """Gives the names that our codec did not take, by sight."""
    left = {}
    for sight in SIGHTS:
        pictures = {
            name: picture for name, content in files.items() if (picture := exact_picture(content, name, sight))
        }
        decoded, left[sight] = decoded_as_shipped(pictures), files.keys() - pictures.keys()
        for name, content in files.items():
            forms = {
                "original": content,
                "plain": smallest_file(content, name, sight, effort),
                "coded": decoded.get(name),
            }
            (place := folder / sight.name / name).mkdir(parents=True)
            for stem, form in forms.items():
                if form:
                    (place / stem).with_suffix(Path(name).suffix).write_bytes(form)
    return left


def differences(folder, **options):
    result = python("-P", surfaces.__file__, folder, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()
