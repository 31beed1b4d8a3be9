"""`py13k glsl`."""

from pathlib import Path

import click

from py13k_builder.assets.shader.standalone import minify_file, outputs_for
from py13k_builder.cli.terminal import PATH, plain_errors, say
from py13k_builder.project.output import replace_file
from py13k_builder.tools.check.wording import count
from py13k_compressor.interpreter_limits import deep_recursion


@click.command()
@click.argument("paths", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("-o", "--output", metavar="DIR", type=PATH, help="Write each here, under its own name.")
@click.option(
    "--open", "open_macros", metavar="MACRO", multiple=True, help="A macro that the host defines. May be repeated."
)
def glsl(paths: tuple[Path, ...], output: Path | None, open_macros: tuple[str, ...]) -> None:
    """Minify each shader on its own. Uniforms, inputs and outputs keep their names."""
    with plain_errors(), deep_recursion():
        outputs = outputs_for(paths, output) if output else {}
        texts = {path: minify_file(path, frozenset(open_macros)) for path in paths}
        for path, text in texts.items():
            if output:
                replace_file(outputs[path], text.encode())
            else:
                click.echo(text)
        if output:
            before, after = sum(path.stat().st_size for path in texts), sum(len(t.encode()) for t in texts.values())
            say(f"Wrote {count(len(texts), 'shader')} into {output}: {after:,} bytes, from {before:,}")
