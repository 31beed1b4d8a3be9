"""`py13k mesh pack` and `py13k mesh unpack`."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from py13k_builder.assets.mesh.standalone import Packing, check_packed_output, pack_models, save_packing, unpack_models
from py13k_builder.cli.terminal import PATH, figures_table, plain_errors, say, warn
from py13k_builder.project.file_settings import TABLES
from py13k_builder.tools.check.wording import count
from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.recipe import Recipe


def checked(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    is_valid, wanted = TABLES["models"].checks[str(option.name)]
    if value is not None and not is_valid(value):
        raise click.BadParameter(f"it must be {wanted}")
    return value


@click.group()
def mesh() -> None:
    """Compress models into one file, and get them back."""


@mesh.command()
@click.argument("paths", metavar="MODEL...", type=PATH, nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", type=PATH, required=True, help="Where to write the packed models.")
@click.option(
    "--bits",
    metavar="N",
    type=click.IntRange(BITS[0], BITS[-1]),
    help="The grid, along the longest side.  [default: 8, or more if anything would vanish]",
)
@click.option("--geometry-only", is_flag=True, help="Drop colours and parts.")
@click.option("--full", is_flag=True, help="Keep textures, normals, nodes and clips, as model() does.")
@click.option("--triangles", metavar="N", type=click.IntRange(1), help="Simplify each model to at most this many.")
@click.option(
    "--error",
    metavar="SHARE",
    type=float,
    callback=checked,
    help="Simplify while the surface moves by no more than this share of the longest side.",
)
@click.option(
    "--texture", metavar="N", type=int, callback=checked, help="With --full: halve textures down to this size."
)
@click.option("--colours", metavar="N", type=int, callback=checked, help="With --full: the most colours in a texture.")
@click.option(
    "--clip-error",
    metavar="SHARE",
    type=float,
    callback=checked,
    help=f"With --full: how far a clip may move a vertex astray.  [default: {Recipe.clip_error}]",
)
def pack(paths: tuple[Path, ...], output: Path, geometry_only: bool, full: bool, **choices: float | None) -> None:
    """Compress .obj, .stl, .ply, .gltf and .glb models into one file."""
    given = {name: value for name, value in choices.items() if value is not None}
    if full and geometry_only:
        raise click.UsageError("--full keeps all that --geometry-only drops. Give one of them.")
    for name in () if full else sorted(given.keys() & {"texture", "colours", "clip_error"}):
        raise click.UsageError(f"--{name.replace('_', '-')} needs --full.")
    with plain_errors():
        check_packed_output(output)
        packing = pack_models(paths, given, geometry_only=geometry_only, full=full)
        warn(*packing.warnings)
        save_packing(packing, output)
        Console().print(packing_table(packing), "")
        for line in filter(None, (row.quantised.explanation(row.name) for row in packing.rows)):
            say(line)
        source = sum(row.source_bytes for row in packing.rows)
        say(f"{output}: {len(packing.data):,} bytes, from {source:,} ({source / len(packing.data):.1f}x)")


def packing_table(packing: Packing) -> Table:
    table = figures_table("Model", "Triangles", "Collapsed", "Bytes", "Ratio", "Largest error")
    for row in packing.rows:
        shape = row.shape
        table.add_row(
            Text(row.name),
            f"{sum(map(len, shape.tables())):,}",
            f"{len(shape.collapsed):,}",
            f"{row.packed_bytes:,.0f}",
            f"{row.source_bytes / max(row.packed_bytes, 1):.1f}x",
            f"{shape.error:.3g}",
        )
    return table


@mesh.command()
@click.argument("path", metavar="FILE", type=PATH)
@click.option("-o", "--output", metavar="DIR", type=PATH, required=True, help="The folder for the models.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["obj", "glb"]),
    default="obj",
    help="Only glb holds clips.  [default: obj]",
)
def unpack(path: Path, output: Path, format_: str) -> None:
    """Write NAME.obj and NAME.mtl, or NAME.glb, for each packed model."""
    with plain_errors():
        say(f"Wrote {count(unpack_models(path, output, format_), 'model')} into {output}")
