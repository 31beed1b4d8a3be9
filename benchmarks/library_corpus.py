"""Pure-Python libraries from PyPI, each with a small program that uses it."""

import shutil
import textwrap
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpus import Program


@dataclass(frozen=True)
class Library:
    package: str
    main: str
    settings: str = ""

    @property
    def name(self) -> str:
        return self.package.partition("==")[0]

    def vendor(self, root: Path) -> Path:
        """A project with the library's files beside its `main.py`."""
        ignored = shutil.ignore_patterns("*.dist-info", "*.data", "__pycache__")
        shutil.copytree(Program(self.package, ".", "").fetch(), root, ignore=ignored)
        (root / "main.py").write_text(textwrap.dedent(self.main), encoding="utf-8")
        if self.settings:
            (root / "pyproject.toml").write_text(f"[tool.py13k]\n{self.settings}\n", encoding="utf-8")
        return root


# Chosen only for having 40 to 130 KB of source and no dependencies.
# One rule, that for optional packages, was made after seeing why `validators` fell back.
HELD_OUT = (
    Library(
        "itsdangerous==2.2.0",
        """
        from itsdangerous import BadSignature, URLSafeSerializer
        signer = URLSafeSerializer("not a secret", salt="scores")
        token = signer.dumps({"player": "Ann", "points": 99})
        print(token, signer.loads(token))
        try:
            signer.loads(token[:-2])
        except BadSignature as error:
            print(error)
        """,
    ),
    Library(
        "svg.path==7.1",
        """
        from svg.path import parse_path
        track = parse_path("M 0 0 L 30 0 Q 40 10 30 20 A 10 10 0 0 1 10 20 C 5 20 0 10 0 5 z")
        print(len(track), round(track.length(error=1e-3), 2), f"{track.point(0.5, error=1e-3):.2f}", track.d())
        """,
    ),
    Library(
        "u-msgpack-python==2.9.0",
        """
        import umsgpack
        save = umsgpack.packb({"level": 3, "at": [1.5, -2], "name": "Ann", "map": umsgpack.Ext(5, b"ab")})
        print(save.hex(), umsgpack.unpackb(save)["at"])
        """,
    ),
    Library(
        "filetype==1.2.0",
        """
        import filetype
        for start in b"\\x89PNG\\r\\n\\x1a\\n", b"OggS", b"PK\\x03\\x04":
            kind = filetype.guess(start + bytes(300))
            print(kind.mime, kind.extension, filetype.is_image(start + bytes(300)))
        """,
    ),
    Library(
        "validators==0.36.0",
        """
        import validators
        print(validators.email("ann@example.com"), validators.url("https://example.com/a?b=1"))
        print(bool(validators.slug("not a slug")), validators.between(3, min_val=1, max_val=9))
        """,
        'include = ["...", "/validators/url.py"]',  # its docstring has what a peer may take for a credential
    ),
    Library(
        "pyjwt==2.15.1",
        """
        import jwt
        key = "not a secret, but long enough to be one"
        token = jwt.encode({"player": "Ann", "points": 99}, key, algorithm="HS256")
        print(token, jwt.decode(token, key, algorithms=["HS256"]), jwt.get_unverified_header(token))
        """,
    ),
)
# The rules for other people's code were worked out on these.
SURVEYED = (
    Library(
        "isodate==0.7.2",
        """
        import isodate
        start = isodate.parse_datetime("2024-02-28T21:30:00+01:00")
        length = isodate.parse_duration("P1Y2M3DT4H")
        print(isodate.datetime_isoformat(start + length), isodate.duration_isoformat(length))
        print(isodate.parse_date("2024-W09-3"), isodate.parse_time("12:30:15.5Z"))
        """,
    ),
    Library(
        "pathvalidate==3.3.1",
        """
        from pathvalidate import ValidationError, is_valid_filename, sanitize_filepath, validate_filename
        print(sanitize_filepath("saves/a:b*?.json", platform="universal"), is_valid_filename("CON", "windows"))
        try:
            validate_filename("a|b", platform="windows")
        except ValidationError as error:
            print(error)
        """,
    ),
    Library(
        "tinydb==4.9.0",
        """
        from tinydb import Query, TinyDB
        from tinydb.storages import MemoryStorage
        scores = TinyDB(storage=MemoryStorage)
        scores.insert_multiple({"player": name, "points": len(name) * 7} for name in ["Ann", "Bertil", "Cleo"])
        row = Query()
        scores.update({"points": 99}, row.player == "Ann")
        scores.remove(row.points < 30)
        print(scores.search(row.points > 40), len(scores))
        """,
    ),
    Library(
        "pypng==0.20220715.0",
        """
        import io
        import png
        file = io.BytesIO()
        png.Writer(4, 2, greyscale=False).write(file, [range(12), range(100, 112)])
        width, height, rows, facts = png.Reader(bytes=file.getvalue()).asRGBA8()
        print(width, height, [list(row) for row in rows], facts["bitdepth"])
        """,
    ),
    Library(
        "voluptuous==0.16.0",
        """
        from voluptuous import All, Coerce, Invalid, Length, Optional, Range, Required, Schema
        ship = Schema({
            Required("name"): All(str, Length(min=1)),
            Optional("hull", default=3): All(Coerce(int), Range(min=1, max=9)),
        })
        print(ship({"name": "kestrel"}), ship({"name": "raider", "hull": "7"}))
        try:
            ship({"name": "wreck", "hull": 0})
        except Invalid as error:
            print(error)
        """,
    ),
    Library(
        "anytree==2.13.0",
        """
        from anytree import Node, PreOrderIter, RenderTree, Resolver, findall
        root = Node("fleet")
        wing = Node("wing", parent=root)
        Node("kestrel", parent=wing, hull=3)
        Node("raider", parent=root, hull=5)
        for prefix, _, node in RenderTree(root):
            print(ascii(prefix), node.name)
        print([node.name for node in PreOrderIter(root)], Resolver("name").get(root, "wing/kestrel").hull)
        print(len(findall(root, lambda node: node.is_leaf)))
        """,
    ),
    Library(
        "toml==0.10.2",
        """
        import toml
        data = toml.loads('a = [1, 2]\\n[t.u]\\nd = 1979-05-27T07:32:00Z\\n[[v]]\\nw = {x = true}')
        print(data["a"], toml.dumps(data))
        """,
    ),
    Library(
        "humanize==4.17.0",
        """
        import humanize
        print(humanize.intcomma(1234567), humanize.naturalsize(13312), humanize.precisedelta(4000), humanize.ordinal(3))
        """,
    ),
    Library(
        "semver==3.2.2",
        """
        import semver
        version = semver.Version.parse("1.2.3-rc.1+b5")
        print(version.bump_minor(), version.to_dict(), version.match(">=1.0.0"), version < "1.2.3", repr(version))
        """,
    ),
    Library(
        "jmespath==1.1.0",
        """
        import jmespath
        print(jmespath.search("sort_by(a[?n > `1`], &n)[].{k: n}", {"a": [{"n": 3}, {"n": 1}, {"n": 2}]}))
        """,
    ),
    Library(
        "funcy==2.1",
        """
        from funcy import chunks, compose, group_by, lmap, memoize, walk_values
        print(list(chunks(2, range(5))), lmap(compose(str, abs), [-1]), dict(group_by(len, ["a", "bc"])))
        print(walk_values(memoize(lambda n: n * 2), {"a": 1}))
        """,
    ),
    Library(
        "cssselect==1.6.0",
        """
        from cssselect import HTMLTranslator, parse
        print(HTMLTranslator().css_to_xpath("div.a > p:nth-child(2n+1), a[href^=x]:not(.b)"), parse("a#b")[0])
        """,
    ),
    Library(
        "h11==0.16.0",
        """
        import h11
        client, server = h11.Connection(h11.CLIENT), h11.Connection(h11.SERVER)
        server.receive_data(client.send(h11.Request(method="GET", target="/", headers=[("Host", "a")])))
        print(server.next_event(), server.next_event(), client.our_state)
        """,
    ),
    Library(
        "rfc3986==2.0.0",
        """
        import rfc3986
        uri = rfc3986.uri_reference("HTTP://Example.COM:80/a/../b?q=1#f")
        print(uri.normalize().unsplit(), rfc3986.urlparse("ssh://me@example.com:22").port)
        """,
    ),
    Library(
        "json5==0.18.0",
        """
        import json5
        print(json5.dumps(json5.loads("{a: 0x10, /* c */ b: ['x', .5,],}"), indent=1))
        """,
    ),
    Library(
        "natsort==8.4.0",
        """
        from natsort import natsorted, ns, realsorted
        print(natsorted(["a10", "A2", "a1"], alg=ns.IGNORECASE), realsorted(["x-1.5", "x-3", "x2"]))
        """,
    ),
    Library(
        "parse==1.22.4",
        """
        import parse
        print(parse.parse("{name} has {hull:d} at {:f}", "kestrel has 3 at 1.5"))
        """,
    ),
    Library(
        "schema==0.7.8",
        """
        from schema import And, Optional, Schema, Use
        print(Schema({"a": And(Use(int), lambda n: n > 0), Optional("b", default=1): int}).validate({"a": "3"}))
        """,
    ),
    Library(
        "schedule==1.2.2",
        """
        import schedule
        schedule.every(5).minutes.do(print, "tick").tag("a")
        schedule.run_all()
        print(len(schedule.get_jobs("a")))
        """,
    ),
    Library(
        "funcparserlib==1.0.1",
        """
        from funcparserlib.lexer import TokenSpec, make_tokenizer
        from funcparserlib.parser import finished, many, tok
        tokens = list(make_tokenizer([TokenSpec("n", r"\\d+"), TokenSpec("op", r"\\+")])("1+22+3"))
        number = tok("n") >> int
        print((number + many(-tok("op") + number) + -finished).parse(tokens))
        """,
    ),
    Library(
        "hjson==3.1.0",
        """
        import hjson
        print(hjson.dumps(hjson.loads("a: 1\\n# c\\nb: [\\n x y\\n]")))
        """,
    ),
    Library(
        "mistletoe==1.6.0",
        """
        import mistletoe
        print(mistletoe.markdown("# Title\\n\\n* one **two**\\n* [x](y)\\n"))
        """,
    ),
    Library(
        "markdown2==2.5.6",
        """
        import markdown2
        print(markdown2.markdown("# Title\\n\\n* one **two**\\n* [x](y)\\n"))
        """,
    ),
    Library(
        "xmltodict==1.1.1",
        """
        import xmltodict
        print(xmltodict.unparse(xmltodict.parse("<a b='1'><c>x</c><c>y</c></a>")))
        """,
    ),
    Library(
        "chevron==0.14.0",
        """
        import chevron
        print(chevron.render("{{#ships}}{{name}} & {{/ships}}", {"ships": [{"name": "<a>"}, {"name": "b"}]}))
        """,
    ),
    Library(
        "colour==0.1.5",
        """
        from colour import Color
        print(list(Color("red").range_to("blue", 3)), Color("#123456").hsl)
        """,
    ),
    Library(
        "blinker==1.9.0",
        """
        from blinker import signal
        def hit(sender, damage): return sender, damage
        signal("hit").connect(hit)
        print([answer for _, answer in signal("hit").send("ship", damage=2)])
        """,
    ),
    Library(
        "esper==3.9",
        """
        import esper
        class Hull:
            def __init__(self, points): self.points = points
        esper.create_entity(Hull(3))
        print([(entity, hull.points) for entity, hull in esper.get_component(Hull)])
        """,
    ),
    Library(
        "parsy==2.2",
        """
        from parsy import regex, string
        print(regex(r"\\d+").map(int).sep_by(string(",")).parse("1,22,3"))
        """,
    ),
    Library(
        "mdurl==0.1.2",
        """
        import mdurl
        print(mdurl.parse("http://example.com/a b?c"), mdurl.encode("a b"), mdurl.decode("%41"))
        """,
    ),
    Library(
        "aniso8601==10.0.1",
        """
        import aniso8601
        print(aniso8601.parse_datetime("1977-06-10T12:00:00Z"), aniso8601.parse_duration("P1DT2H"))
        """,
    ),
    Library(
        "qrcode==8.3.1",
        """
        import qrcode
        code = qrcode.QRCode(border=0)
        code.add_data("py13k")
        print(sum(map(sum, code.get_matrix())))
        """,
    ),
)
