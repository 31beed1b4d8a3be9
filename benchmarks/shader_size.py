"""How small shaders minify beside Shader Minifier, whether they still compile and draw the same, and how long it takes.

    python -m benchmarks.shader_size FOLDER BASELINES.csv

The table of baselines has a row for each file in FOLDER, with `file`, `shader_minifier` (`ok` if it handled the shader)
and `deflated`, the bytes of its output under zopfli.
"""

import csv
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.code_size import line
from py13k_builder.assets.shader.standalone import minify_file
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack.deflate import zopfli_stream

ZOPFLI_ROUNDS = 15  # its default
FUNCTION = """
float shape{n}(vec2 place) {{
    float radius = length(place) + {n}.5, angle = atan(place.y, place.x);
    for (int fold = 0; fold < 3; fold++) {{ place = abs(place) - radius * 0.1; angle += place.x; }}
    if (radius > angle) {{ return shape{m}(place) * shape{m}(place.yx); }} else {{ return radius * angle; }}
}}"""


def timed(path: Path) -> tuple[str, float]:
    start = time.process_time()
    return minify_file(path, frozenset()), time.process_time() - start


def size_lines(folder: Path, baselines: Path, scratch: Path) -> None:
    with baselines.open(newline="") as file:
        peer = {row["file"]: int(row["deflated"]) for row in csv.DictReader(file) if row["shader_minifier"] == "ok"}
    sums: dict[str, Counter[str]] = {}
    seconds = 0.0
    for path in sorted(folder.iterdir()):
        text, spent = timed(path)
        seconds += spent
        (scratch / path.name).write_text(text)
        is_valid = not subprocess.run(["glslangValidator", scratch / path.name], capture_output=True).returncode
        ours = len(zopfli_stream(text.encode(), ZOPFLI_ROUNDS, split=True)) * (path.name in peer)
        for group in path.name.partition("_")[0], "~All":
            counts = {"files": 1, "valid": is_valid, "handled": path.name in peer, "peer": peer.get(path.name, 0)}
            sums.setdefault(group, Counter()).update(counts, ours=ours)
    line("Shaders", "Files", "Valid after py13k", "After Shader Minifier", "Its bytes", "py13k's", "Ratio")
    line("---", *["---:"] * 6)
    for group, counted in sorted(sums.items()):
        figures = (int(counted[key]) for key in ("files", "valid", "handled", "peer", "ours"))
        line(group.lstrip("~"), *figures, f"**{counted['ours'] / counted['peer']:.3f}**")
    print(f"\nAll of them took {seconds:.1f} s of CPU.\n")


def growth_lines(scratch: Path) -> None:
    line("Shader bytes", "CPU s")
    line("---:", "---:")
    for count in 20, 200:
        functions = "".join(FUNCTION.format(n=number + 1, m=number) for number in range(count))
        text = "#version 330\nout vec4 colour;\nfloat shape0(vec2 place) { return place.x; }" + functions
        (scratch / "long.frag").write_text(text + f"\nvoid main() {{ colour = vec4(shape{count}(gl_FragCoord.xy)); }}")
        line(len(text), f"{timed(scratch / 'long.frag')[1]:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, deep_recursion():
        if sys.argv[1:]:
            size_lines(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
        growth_lines(Path(scratch))


if __name__ == "__main__":
    main()
