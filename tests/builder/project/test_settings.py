import pytest

from py13k_builder.project.settings import ConfigError, read_config
from py13k_builder.project.sizes import parse_size


@pytest.mark.parametrize(
    ("text", "size"),
    [
        *((text, 13312) for text in ("13k", "13K", "13kb", "13 KiB", "13312", "13,312", " 13312 bytes")),
        ("1m", 1048576),
        ("12.5k", 12800),
        *(
            (text, None)
            for text in ("", "k", "-1", "0", "0k", "13.312", "12,500k", "13g", "1e3", "nan", "True", "13kk")
        ),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_are_read_however_they_were_saved(tmp_path, encoding):
    (tmp_path / "pyproject.toml").write_bytes("[tool.py13k]\r\nname = 'été'\r\nbudget = 4096\r\n".encode(encoding))
    config = read_config(tmp_path)
    assert (config.settings["name"].text, config.budget) == ("été", 4096)


def test_a_misspelt_key_gets_a_suggestion(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool]\n\npy13k = { entyr = 'a.py' }")
    with pytest.raises(ConfigError, match=r"(?s)pyproject.toml:3: .*Did you mean `entry`\?"):
        read_config(tmp_path)
