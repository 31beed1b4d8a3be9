"""Run programs as `python PROGRAM` would, by forking, which saves starting Python for each. This runs as a script.

A request is a line of tab-separated paths: the program, the folder to start in, and a folder that serves as its home
and takes what it prints. A fourth field is "traced" to record the lines that ran, or "abrupt" to skip Python's
shutdown, which takes as long as the rest. The answer is a line with the exit status.
"""

# Those that it does not use are loaded once here, and not by every program.
import atexit
import contextlib  # noqa: F401
import dataclasses  # noqa: F401
import gc
import os
import runpy
import signal
import sys
import traceback
import types
import typing  # noqa: F401

# Shrinking can take the exit out of a loop, and a faulty build can too. A zip may need time to unpack itself.
CPU_SECONDS_FOR_SOURCE, CPU_SECONDS_FOR_ZIP, SECONDS_IF_BLOCKED = 0.5, 3, 30


def serve():
    """It returns only in a child."""
    gc.freeze()
    while request := sys.stdin.readline():
        if not (child := os.fork()):
            return request.rstrip("\n").split("\t")
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    sys.exit()


def redirect(home):
    """A traceback goes to a file of its own, since its text is not preserved."""

    def write_traceback(kind, error, trace):
        with open(f"{home}/traceback", "w") as file:
            file.writelines(traceback.format_exception_only(error))

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor, name in (1, "stdout"), (2, "stderr"):
        os.dup2(os.open(f"{home}/{name}", os.O_WRONLY | os.O_CREAT), descriptor)
    sys.excepthook = write_traceback


def callers(frame):
    return (each.f_code for each, _ in traceback.walk_stack(frame))


def record_lines(folder, home):
    """As in "main.py:3". A module that was first imported inside a function or a class also has "hud.py:lazy"."""
    lines = set()

    def is_own_function(code):
        return code.co_filename.startswith(folder) and code.co_name != "<module>"

    def trace(frame, event, argument):
        if not frame.f_code.co_filename.startswith(folder):
            return None
        name = frame.f_code.co_filename[len(folder) + 1 :]
        lines.add(f"{name}:{frame.f_lineno}\n")
        if event == "call" and frame.f_code.co_name == "<module>" and any(map(is_own_function, callers(frame))):
            lines.add(f"{name}:lazy\n")
        return trace

    @atexit.register
    def write_lines():
        with open(f"{home}/lines", "w") as file:
            file.writelines(lines)

    sys.settrace(trace)


def run(program, folder, home, manner):
    is_zip = program.endswith(".zip")
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_FOR_ZIP if is_zip else CPU_SECONDS_FOR_SOURCE)
    signal.alarm(SECONDS_IF_BLOCKED)
    redirect(home)
    os.chdir(folder)
    os.environ["HOME"] = home
    sys.argv[:] = [program]
    sys.modules["server"] = sys.modules["__main__"]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__builtins__, main.__annotations__ = sys.modules["builtins"], {}
    if manner == "traced":
        record_lines(folder, home)
    if is_zip:
        sys.path.insert(0, program)
        runpy._run_module_as_main("__main__", alter_argv=False)
    else:
        sys.path.insert(0, folder)
        main.__file__ = program
        with open(program, "rb") as file:
            code = compile(file.read(), program, "exec")
        exec(code, vars(main))
    if manner == "abrupt":
        sys.stdout.flush()
        os._exit(0)


if __name__ == "__main__":
    run(*serve())
