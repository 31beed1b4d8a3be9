"""Images: their plain forms, our own codec, and merging colours. `decode` is the part that ships."""
