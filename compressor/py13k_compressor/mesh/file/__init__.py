"""The files of `mesh pack` and `mesh unpack`."""
