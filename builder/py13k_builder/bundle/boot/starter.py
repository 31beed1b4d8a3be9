"""Run the entry from its own file, where a new process can find it again."""

MODULE = ""


def starter() -> None:
    import runpy

    if MODULE:
        runpy.run_module(MODULE, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(__file__, run_name="__main__")
