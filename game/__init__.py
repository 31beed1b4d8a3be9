"""Aether, a space shooter. The modules here are its rules, and need no OpenGL; `view` draws them."""
