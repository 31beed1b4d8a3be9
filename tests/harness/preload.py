"""A fork server for py13k's own processes, which would otherwise spend most of their time on the same imports.

`subprocess` is patched to ask for a fork in place of a new interpreter, and the fork becomes this process's own child.
The first process of each kind starts in the real way. This file is also the server's script.
"""

import json
import os
import runpy
import socket
import sys

COMMANDS = ("build", "check", "init", "run", "trace")
PRELOADS = {
    "launcher.py": ("pygame", "moderngl", "py13k_builder.ingame.harness.assembly", "py13k_builder.ingame.live"),
    "py13k_builder": ("py13k_builder.tools.fit.search", *(f"py13k_builder.cli.{name}" for name in COMMANDS)),
}
READ_AT_START = ("PYTHON", "PYGAME", "LC_", "LANG", "TZ")
PR_SET_CHILD_SUBREAPER = 36
LONGEST_REQUEST = 2**17


class ForkServers:
    def __init__(self, fork_exec):
        import ctypes
        import threading

        self.real, self.prctl, self.lock = fork_exec, ctypes.CDLL(None).prctl, threading.RLock()
        self.servers = {}

    def fork_exec(self, *arguments):
        """In place of `subprocess._fork_exec`."""
        words, _, _, kept, folder, pairs, stdin, _, _, stdout, _, stderr, _, _, _, is_session, group = arguments[:17]
        words = list(map(os.fsdecode, words))
        at = next((at for at, word in enumerate(words[:6]) if os.path.basename(word) in PRELOADS), 0)
        if words[0] != sys.executable or not at or "-P" not in words[:at] or len(kept) > 1 or arguments[21]:
            return self.real(*arguments)
        variables = dict(os.environ if pairs is None else (os.fsdecode(pair).split("=", 1) for pair in pairs))
        flags, kind = [word for word in words[1:at] if word != "-m"], os.path.basename(words[at])
        key = ascii((kind, flags, sorted(each for each in variables.items() if each[0].startswith(READ_AT_START))))
        with self.lock:
            if key not in self.servers:
                self.servers[key] = None
                return self.real(*arguments)
            self.servers[key] = self.servers[key] or self.start(kind, flags, variables)
            request = words[at:], os.path.abspath(folder or "."), variables, is_session, group
            streams = [given if given >= 0 else usual for usual, given in enumerate((stdin, stdout, stderr))]
            return self.fork(self.servers[key][0], request, streams)

    def start(self, kind, flags, variables):
        import subprocess

        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, *flags, __file__, str(theirs.fileno()), *PRELOADS[kind]]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with theirs:
            return ours, subprocess.Popen(command, pass_fds=[theirs.fileno()], env=variables, cwd="/", **pipes)

    def fork(self, channel, request, streams):
        self.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        try:
            socket.send_fds(channel, [json.dumps(request).encode()], streams)
            return int(channel.recv(32))
        finally:
            self.prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)

    def close(self):
        for channel, process in filter(None, self.servers.values()):
            channel.close()
            process.communicate()


def serve(channel):
    """It returns only in a fork, with that one's command line. Forking twice hands the fork to the tests' process."""
    while True:
        message, streams, *_ = socket.recv_fds(channel, LONGEST_REQUEST, 3)
        if not message:
            os._exit(0)
        words, folder, variables, is_session, group = json.loads(message)
        answer, tell = os.pipe()
        if not (middle := os.fork()):
            if os.fork():
                os._exit(0)
            break
        os.waitpid(middle, 0)
        channel.send(os.read(answer, 32))
        for descriptor in answer, tell, *streams:
            os.close(descriptor)

    for usual, given in enumerate(streams):
        os.dup2(given, usual)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    if is_session:
        os.setsid()
    elif group >= 0:
        os.setpgid(0, group)
    os.write(tell, b"%d" % os.getpid())
    for descriptor in channel.detach(), answer, tell, *streams:
        os.close(descriptor)
    return words


if __name__ == "__main__":
    import gc

    for name in sys.argv[2:]:
        __import__(name)
    gc.freeze()
    sys.argv = serve(socket.socket(fileno=int(sys.argv[1])))
    if sys.argv[0].endswith(".py"):
        runpy.run_path(sys.argv[0], run_name="__main__")
    else:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
