"""The codecs. They know no project and no terminal: bytes come in through a reader, and values go out."""
