"""Generated fragment shaders, and drawing them."""

import random
import re
import zlib

import numpy as np

from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.minify import minify

SIZE = 32
INPUT = re.compile(r"(?m)^\s*(flat|) *in (\w+) (\w+);")
NAMES = "a", "b", "c", "d", "e", "x", "tone", "step_size"
SIZES = {"float": 1, "vec2": 2, "vec3": 3}
TYPES = "float", "float", "float", "vec2", "vec3", "int", "bool"


def minified(text, **options):
    return minify(expand_includes(text.encode(), "a.frag", None), **options)


def picture(gl, fragment, inputs=()):
    """Every input, uniform and texture gets a value that depends only on its name."""
    version = re.search(r"#version.*", fragment)
    vertex = (version[0] if version and "es" in version[0] else "#version 330") + "\n"
    vertex += "".join(f"{flat} out {kind} {name};" for flat, kind, name in inputs)
    vertex += (
        "void main() { vec2 p = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.; gl_Position = vec4(p * 2. - 1., 0, 1);"
    )
    vertex += "".join(f"{name} = {kind}(vec4(p, .3 + p.x / 2., .9));" for _, kind, name in inputs) + "}"
    program, target, window = gl.program(vertex, fragment), gl.simple_framebuffer((SIZE, SIZE)), gl.fbo
    textures = [gl.texture((8, 8), 4, random.Random(unit).randbytes(256)) for unit in range(3)]
    for unit, texture in enumerate(textures):
        texture.use(unit)
    for name in program:
        if hasattr(uniform := program[name], "write"):
            chance, count = np.random.default_rng(zlib.crc32(name.encode())), uniform.array_length * uniform.dimension
            real = np.full(count, SIZE) if "esolution" in name else chance.integers(2, 12, count) / 8
            uniform.write(real.astype("f4") if uniform.fmt[-1] == "f" else chance.integers(0, 3, count).astype("i4"))
    target.use()
    target.clear()
    gl.enable_only(0)
    (array := gl.vertex_array(program, [])).render(vertices=3)
    window.use()
    pixels = np.frombuffer(target.read(components=4), np.uint8)
    for each in array, program, target, *textures:
        each.release()
    return pixels


class Writer:
    """Numbers stay small multiples of 1/4, so that all arithmetic is exact and any difference is the minifier's.

    Within one expression at most one thing has an effect, since GLSL leaves the order of operands open.
    """

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.scopes = [{"level": ("float", False)}]
        self.functions = []
        self.result = None
        self.loops = 0

    def pick(self, *options):
        return self.chance.choice(options)

    def variables(self, kind, *, writable=False):
        visible = {name: found for scope in self.scopes for name, found in scope.items()}
        return [name for name, (type_, is_free) in visible.items() if type_ == kind and (is_free or not writable)]

    def value(self, kind, depth=2):
        def of(type_=kind):
            return self.value(type_, depth - 1)

        names = self.variables(kind)
        if names and (depth <= 0 or self.chance.random() < 0.35) and self.chance.random() < 0.85:
            return self.pick(*names, names[-1], names[-1])
        if depth <= 0:
            number = self.pick("0.0", "1.0", "2.", "0.5", ".25", "3.0", "-1.0", "1.50", "HALF", "20e-1")
            plain = {"bool": self.pick("true", "false"), "int": self.pick("0", "1", "2", "0x3", "-2"), "float": number}
            return plain.get(kind, f"{kind}({number})")
        pure = [f for f in self.functions if f[1] == kind and f[3]]
        forms = [lambda: f"({of('bool')} ? {of()} : {of()})"] + [lambda: self.call(self.pick(*pure), depth)] * bool(
            pure
        ) * 3
        if kind == "bool":
            forms += [lambda: f"({of('float')} {self.pick('<', '>=', '==', '!=')} {of('float')})"] * 3
            forms += [lambda: f"({of()} {self.pick('&&', '||', '^^')} {of()})", lambda: f"!{of()}"]
        elif kind == "int":
            forms += [lambda: f"(({of()} {self.pick(*'+-*')} {of()}) & 7)", lambda: f"int({of('float')})"]
            forms += [lambda: f"((abs({of()}) + 1) / 2)"]
        else:
            forms += [lambda: f"({of()} {self.pick(*'+-')} {of(self.pick(kind, 'float'))})"] * 3
            forms += [lambda: f"({of()} * {self.pick('2.0', '1.0', '-1.', '3')})", lambda: f"- {of()}"]
            # Both of one type: Mesa 22 folds a nested max() of a constant vector and a scalar wrongly.
            forms += [lambda: f"WRAP({of()} * ({of('float')} * 2.))", lambda: f"max({of()}, {of()})"]
            forms += [lambda: f"{of('vec3')}.{''.join(self.chance.choices(self.pick('xyz', 'rgb'), k=SIZES[kind]))}"]
        forms += {
            "float": [lambda: f"float({of('int')})", lambda: f"({of()} + {of('int')} / 2)"],
            "vec2": [lambda: f"vec2({of('float')}, {of('float')})", lambda: f"vec2({of('vec3')})"],
            "vec3": [lambda: f"vec3({of('vec2')}, {of('float')})", lambda: f"vec3({of('int')}, {of('vec2')})"],
        }.get(kind, [])
        text = self.pick(*forms)()
        return f"({text})" if text.startswith("-") else text

    def call(self, function, depth=2):
        name, _, parameters, _ = function
        taken, arguments = set(), []
        for mode, kind in parameters:
            if "out" in mode:
                free = [each for each in self.variables(kind, writable=True) if each not in taken]
                if not free:
                    return None
                taken.add(argument := self.pick(*free))
            arguments.append(argument if "out" in mode else self.value(kind, depth - 1))
        return f"{name}({', '.join(arguments)})"

    def source(self, kind):
        """A value, which may have an effect."""
        functions = [f for f in self.functions if f[1] == kind and (f[3] or not self.is_pure)]
        call = self.call(self.pick(*functions)) if functions and self.chance.random() < 0.4 else None
        if call and kind == "bool":
            return self.pick(call, f"{self.value('bool')} && {call}", f"{call} || true")
        return call or self.value(kind)

    def declaration(self):
        kind, name = self.pick(*TYPES), self.pick(*NAMES)
        if name in self.scopes[-1]:
            return ""
        self.scopes[-1][name] = "hidden", False
        value = self.value("int", 0) if kind == "float" and self.chance.random() < 0.1 else self.source(kind)
        self.scopes[-1][name] = kind, self.chance.random() < 0.7
        return self.pick(*[f"{kind} {name} = {value};"] * 4, f"{kind} {name}; {name} = {value};")

    def change(self):
        kind = self.pick(*TYPES)
        if not (names := self.variables(kind, writable=True)):
            return self.declaration()
        name = self.pick(*names, names[-1])
        forms = [f"{name} = {self.source(kind)};"] * 2
        if kind != "bool":
            op = self.pick(*"+-")
            forms += (
                f"{name} {op}= {self.value(kind)};",
                f"{name} = {name} {op} {self.value(kind)};",
                f"{name}{op * 2};",
            )
        if kind.startswith("vec"):
            forms += f"{name}.y = {self.value('float')};", f"{name}.yx += {self.value('vec2')};"
        return self.pick(*forms)

    def block(self, depth, least=0, **scope):
        self.scopes.append(scope)
        text = " ".join(self.statement(depth) for _ in range(self.chance.randint(least, 3)))
        self.scopes.pop()
        return f"{{ {text} }}"

    def statement(self, depth):
        roll = self.chance.random()
        if roll < 0.3:
            return self.declaration()
        if roll < 0.6 or depth <= 0:
            return self.change()
        if roll < 0.75:
            otherwise = f" else {self.block(depth - 1)}" if self.chance.random() < 0.6 else ""
            return f"if ({self.source('bool')}) {self.block(depth - 1)}{otherwise}"
        if roll < 0.82:
            self.loops += 1
            counter = self.pick("i", "j")
            body = self.block(depth - 1, 1, **{counter: ("int", False)})
            self.loops -= 1
            return f"for (int {counter} = 0; {counter} < 2; {counter} += 1) {body}"
        if roll < 0.85:
            one, other = self.block(0), self.block(0)
            return f"switch ({self.value('int')}) {{ case 1: {one} {self.pick('break;', '')} default: {other} break; }}"
        if roll < 0.9:
            leave = "return;" if self.result == "void" else f"return {self.value(self.result)};"
            return f"if ({self.value('bool')}) {self.pick(leave, *['break;', 'continue;'] * self.loops)}"
        voids = [f for f in self.functions if f[1] == "void" and not self.is_pure]
        call = self.call(self.pick(*voids)) if voids else None
        return f"{call};" if call else self.block(depth - 1)

    def function(self, number):
        self.result, self.is_pure = self.pick(*TYPES, "void", "void"), self.chance.random() < 0.5
        modes = ["", "in", "const in"] + ["inout", "out"] * (not self.is_pure)
        names = self.chance.sample(NAMES, self.chance.randint(0, 3))
        parameters = [(self.pick(*modes), self.pick(*TYPES)) for _ in names]
        everything = self.scopes[0]
        self.scopes = [{name: (kind, is_free and not self.is_pure) for name, (kind, is_free) in everything.items()}]
        self.scopes.append(dict.fromkeys(names, ("hidden", False)))
        lines = []
        for name, (mode, kind) in sorted(zip(names, parameters, strict=True), key=lambda each: each[1][0] == "out"):
            lines += [f"{name} = {self.value(kind)};"] if mode == "out" else []
            self.scopes[-1][name] = kind, "const" not in mode
        lines += [self.statement(2) for _ in range(self.chance.randint(0, 4))]
        lines += [] if self.result == "void" else [f"return {self.source(self.result)};"]
        self.scopes = [everything]
        self.functions.append((f"work{number}", self.result, parameters, self.is_pure and self.result != "void"))
        head = ", ".join(f"{mode} {kind} {name}" for name, (mode, kind) in zip(names, parameters, strict=True))
        return f"{self.result} work{number}({head}) {{\n" + "\n".join(lines) + "\n}"

    def shader(self):
        lines = ["#version 330 core", "#define HALF 1.0 / 2.0", "#define WRAP(v) (floor(mod(v, 8.) * 4.) / 4.)"]
        lines += ["uniform float level;", "out vec4 colour;"]
        for name in self.chance.sample(NAMES, 3):
            kind, is_const = self.pick(*TYPES), self.chance.random() < 0.4
            value = Writer(self.chance.random()).constant(kind)
            lines.append(f"{'const ' * is_const}{kind} {name} = {value};")
            self.scopes[0][name] = kind, not is_const
        lines += [self.function(number) for number in range(self.chance.randint(1, 4))]
        self.result, self.is_pure = "void", False
        self.scopes.append({"at": ("vec2", True)})
        lines += ["void main() {", "vec2 at = floor(gl_FragCoord.xy) / 4. - 2.; colour = vec4(at / 8. + .3, 0, 1);"]
        lines += [self.statement(2) for _ in range(self.chance.randint(3, 9))]
        shown = [name for kind in SIZES for name in self.variables(kind) if self.chance.random() < 0.6]
        shown = [f"vec3({name}, 1)" if name in self.variables("vec2") else name for name in shown]
        total = " + ".join([self.value("vec3"), *shown])
        return "\n".join([*lines, f"colour = vec4(mod({total}, 16.) / 16., 1);", "}"])

    def constant(self, kind):
        self.scopes = [{}]
        return self.value(kind, 1)


def generated_shader(seed):
    return Writer(seed).shader()
