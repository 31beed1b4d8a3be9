"""What pip calls the libraries that games import."""

import sys

PACKAGES = {
    "pygame": "pygame" if sys.version_info < (3, 14) else "pygame-ce",
    "moderngl": "moderngl",
    "numpy": "numpy",
    "OpenGL": "PyOpenGL",
    "PIL": "pillow",
    "cv2": "opencv-python",
    "glm": "PyGLM",
    "yaml": "PyYAML",
    "Box2D": "Box2D",
    "mido": "mido",
    "noise": "noise",
    "numba": "numba",
    "pygame_gui": "pygame_gui",
    "pygame_menu": "pygame-menu",
    "pyglet": "pyglet",
    "pyglm": "PyGLM",
    "pymunk": "pymunk",
    "pyscroll": "pyscroll",
    "pytmx": "PyTMX",
    "scipy": "scipy",
    "sdl2": "PySDL2",
    "serial": "pyserial",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "win32api": "pywin32",
    "win32con": "pywin32",
    "win32gui": "pywin32",
}
