"""The files of `mesh pack --full`, and all that `mesh unpack` writes."""
