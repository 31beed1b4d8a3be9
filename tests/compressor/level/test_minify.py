"""Minified JSON and XML parse as they did."""

import base64
import gzip
import json
import struct
import zlib
from xml.dom import minidom
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from py13k_compressor.level.json import minify_json
from py13k_compressor.level.tiled import with_plain_layers
from py13k_compressor.level.xml import Sees, minify_xml

TEXTS = st.text(' \n\t"\\/é日:,{', max_size=6)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)
MAP = b"""<?xml version="1.0" encoding="UTF-8"?>\r
<!-- drawn on a Friday -->
<map  name = "a > b  c"
   mood='say "hi"' >
 <note>  </note> <!-- or not -->
 <data>
1, 2
</data>
 <p>one <b>two</b> three<![CDATA[ <x/> ]]> </p>
 <tile id="1" />
</map>
"""


@given(VALUES, st.booleans(), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_json_is_as_small_as_its_own_writer_makes_it(value, is_ascii, encoding):
    content = json.dumps([value], indent=2, ensure_ascii=is_ascii).replace("\n", "\r\n").encode(encoding)
    assert minify_json(content) == json.dumps([value], separators=",:", ensure_ascii=is_ascii).encode(encoding)


def test_json_keeps_repeated_keys_and_the_spelling_of_numbers():
    assert minify_json(b'{ "a": 1.50, "a": 1E3, "b": NaN }') == b'{"a":1.50,"a":1E3,"b":NaN}'


@pytest.mark.parametrize(
    "content", [b"[1 2]", b'{"a": 1}\n{"a": 2}\n', b"[1, // one\n]", "[ 1 ]".encode("utf-16"), b"[ " * 10**5]
)
def test_json_that_does_not_parse_is_left_alone(content):
    assert minify_json(content) is content


def test_xml_loses_more_the_less_its_reader_sees():
    results = [minify_xml(MAP, sees) for sees in Sees]
    assert results[0] == (
        b"""<map name="a > b  c" mood='say "hi"'><note>  </note><data>\n1, 2\n</data>"""
        b'<p>one <b>two</b> three<![CDATA[ <x/> ]]> </p><tile id="1"/></map>'
    )
    assert sorted(set(map(len, results))) == list(map(len, results))
    texts = [[each.text for each in ElementTree.fromstring(c).iter()] for c in (MAP, results[Sees.TEXT])]
    assert texts[0] == texts[1]
    assert ElementTree.canonicalize(results[Sees.TAILS]) == ElementTree.canonicalize(MAP)
    assert minidom.parseString(results[Sees.NODES]).toxml() == minidom.parseString(MAP).toxml()


def test_xml_in_a_code_page_keeps_its_declaration():
    content = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<a>\n <b c="é"/>\n</a>'.encode("latin-1")
    assert ElementTree.fromstring(minify_xml(content, Sees.ATTRIBUTES))[0].get("c") == "é"


@pytest.mark.parametrize("content", [MAP[:-9], b"<!DOCTYPE a>\n<a> <b/> </a>", "<a> <b/> </a>".encode("utf-16")])
def test_xml_that_is_damaged_or_unusual_is_left_alone(content):
    assert minify_xml(content, Sees.ATTRIBUTES) is content


@pytest.mark.parametrize(("name", "compress"), [(b"", bytes), (b"zlib", zlib.compress), (b"gzip", gzip.compress)])
def test_a_tiled_layer_becomes_csv(name, compress):
    tag = b'<data encoding="base64"%b>' % (name and b' compression="%b"' % name)
    cells = base64.b64encode(compress(struct.pack("<3I", 0, 7, 2**31 + 1)))
    assert with_plain_layers(tag + b"\n  " + cells + b"\n</data>") == b'<data encoding="csv">0,7,2147483649</data>'
    assert with_plain_layers(damaged := tag + cells[:-4] + b"</data>") == damaged
