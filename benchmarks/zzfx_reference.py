"""Samples from the JavaScript originals, which come from npm and run under node."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np

from benchmarks.corpus import npm_package

ZZFX, OLD_ZZFX, LITTLEJS, JSFXR = "zzfx@1.3.2", "zzfx@1.1.7", "littlejsengine@1.20.0", "jsfxr@1.4.1"
# A random number of a half leaves each pitch as it is.
SET_UP = """
Math.random = () => .5;
AudioContext = class {};
const write = (...channels) => {
  const frames = Float32Array.from({ length: channels[0].length * channels.length },
    (_, at) => channels[at % channels.length][at / channels.length | 0] || 0);
  for (const numbers of [Uint32Array.of(frames.length), frames]) require("fs").writeFileSync(output, numbers);
};
const output = require("fs").openSync(process.argv[2], "w");
"""
# This release plays what it makes, and adds 9 samples to an attack where the tracker's adds 99.
OLD_GENERATOR = """
let made;
window = { AudioContext: class {
  createBuffer() { return { getChannelData: () => ({ set: samples => made = samples }) }; }
  createBufferSource() { return { connect() {}, start() {} }; }
} };
%s;
zzfxG = (...values) => (values[3] = (values[3] || 0) + 90 / 44100, zzfx(...values), made);
"""
CHANCE = "let seed = 1; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647;\n"
JSFXR_EDITOR = """
const { sfxr } = require(%s);
const buttons = ["pickupCoin", "laserShoot", "explosion", "powerUp", "hitHurt", "jump", "blipSelect", "random"];
for (let at = 0; at < %d; at++) console.log(JSON.stringify(sfxr.generate(buttons[at %% buttons.length])));
"""
DESIGNER = """
AudioContext = class {};
document = { getElementById: () => ({}) };
input_codeStyleLittleJS = {}, input_codeStyleCompact = { checked: true };
%s;
%s;
defaultSound = BuildSound();
DrawSoundWave = LoadSelected = UpdateSettings = PlaySelected = IsLocked = () => {};
AddToList = sound => console.log(GetCode(sound));
const buttons = ["Pickup", "Shoot", "Jump", "Hit", "Powerup", "Explosion", "Blip"];
for (let at = 0; at < %d; at++) AddPresetSound(buttons[at %% buttons.length]);
"""


def run(script: str, folder: Path, channels: int) -> list[np.ndarray]:
    (folder / "reference.cjs").write_text(SET_UP + script, encoding="utf-8")
    subprocess.run(["node", folder / "reference.cjs", folder / "samples"], check=True)
    found = []
    with open(folder / "samples", "rb") as file:
        while count := file.read(4):
            found.append(np.fromfile(file, "<f4", int.from_bytes(count, "little")).reshape(-1, channels))
    return found


def generator() -> str:
    source = (npm_package(ZZFX) / "ZzFX.js").read_text(encoding="utf-8").replace("export ", "")
    return f"{source};\nzzfxG = (...values) => ZZFX.buildSamples(...values);\n"


def effects(arrays: list[str], folder: Path) -> list[np.ndarray]:
    return run(generator() + "".join(f"write(zzfxG(...{array}));\n" for array in arrays), folder, 1)


def songs(arrays: list[str], folder: Path, *, is_old: bool) -> list[np.ndarray]:
    """ZzFXM 2.0.3 as LittleJS publishes it, on either generation of ZzFX."""
    plugin = (npm_package(LITTLEJS) / "plugins/zzfxm.js").read_text(encoding="utf-8")
    old = OLD_GENERATOR % (npm_package(OLD_ZZFX) / "ZzFXMicro.min.js").read_text(encoding="utf-8")
    sequencer = "audioDefaultSampleRate = 44100;\n" + plugin[plugin.index("function zzfxM(") :]
    return played((old if is_old else generator()) + sequencer, arrays, folder)


def trackers_songs(arrays: list[str], folder: Path, checkout: Path) -> list[np.ndarray]:
    """By the player in a checkout of ZzFXM, which is not on npm."""
    sources = ((checkout / name).read_text(encoding="utf-8") for name in ("zzfx.js", "zzfxm.js"))
    return played("window = { AudioContext };\n" + ";\n".join(sources), arrays, folder)


def played(player: str, arrays: list[str], folder: Path) -> list[np.ndarray]:
    return run(player + "".join(f";\nwrite(...zzfxM(...{array}))" for array in arrays), folder, 2)


def published_effects() -> list[str]:
    """Those in ZzFX's README."""
    text = (npm_package(ZZFX) / "README.md").read_text(encoding="utf-8")
    return list(dict.fromkeys(re.findall(r"zzfx\(\.\.\.(\[[-\de., ]+\])", text)))


def designed_effects(count: int) -> list[str]:
    """From the buttons of ZzFX's designer, in turn, with seeded chance. The page's elements are stood in for."""
    page = (npm_package(ZZFX) / "index.html").read_text(encoding="utf-8")
    script = page[page.index("let sounds") : page.index("canvas_soundWave.onmousedown")]
    program = CHANCE + DESIGNER % (generator(), script, count)
    return subprocess.run(["node"], input=program, capture_output=True, text=True, check=True).stdout.splitlines()


def jsfxr_effects(count: int) -> list[str]:
    """From the buttons of jsfxr's editor, in turn, with seeded chance."""
    program = CHANCE + JSFXR_EDITOR % (json.dumps(str(npm_package(JSFXR) / "sfxr.js")), count)
    return subprocess.run(["node"], input=program, capture_output=True, text=True, check=True).stdout.splitlines()


def jsfxr_samples(texts: list[str], folder: Path) -> list[np.ndarray]:
    library = json.dumps(str(npm_package(JSFXR) / "sfxr.js"))
    script = f"{CHANCE}const {{ SoundEffect }} = require({library});\n"
    return run(
        script + "".join(f"write(new SoundEffect({text}).getRawBuffer().normalized);" for text in texts), folder, 1
    )
