import pytest

from py13k_compressor.text import decode_text

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be")
WESTERN = ("", "{}", "# modèle\nv 0 0 0\n", "newmtl Matériau\n", "newmtl Cœur €\n", "/*é*/", "# coding: latin-1 é\n")
OTHERS = ("// ═══════╗ ★★★ →→\nvoid main() {}", "# 材質、表示\nnewmtl a\n", "// Привет\nint a;", "//😀😀\nint a;")


@pytest.mark.parametrize("text", WESTERN + OTHERS)
def test_a_short_file_reads_the_same_in_every_encoding(text):
    for encoding in (*UNICODE, "cp1252") if text in WESTERN else UNICODE:
        assert decode_text(text.replace("\n", "\r\n").encode(encoding), "a") == text, encoding


@pytest.mark.parametrize("encoding", ["cp932", "gbk", "big5"])
@pytest.mark.parametrize("comment", ["材質、表示", "材質" * 20, "色"])
def test_a_comment_in_another_code_page_leaves_the_rest_as_it_is(comment, encoding):
    assert decode_text(f"#{comment}\r\nKd 1 0 0\r\n".encode(encoding), "a").split("\n")[1:] == ["Kd 1 0 0", ""]
