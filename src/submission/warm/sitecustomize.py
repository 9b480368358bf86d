"""Start Python once, and fork it for each case.

The child returns to the interpreter, which opens and runs the program as usual.
This file has to run on Python 3.6, and defines no class, which a program could find.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

CHANNEL = 3
# Beyond this, looking at every object costs more than letting Python free them.
MOST_OBJECTS = 10_000

# Programs replace built-ins and the functions of modules, so the exit uses copies.
globals()["__builtins__"] = dict(vars(sys.modules["builtins"]))
end_process = os._exit

WEAKREF = sys.modules["_weakref"]
WATCHERS: "list[object]" = []
# The instruction that ends a module has another number in each version.
RETURN = (lambda: None).__code__.co_code[-2]


def hidden_import(name: str) -> "Any":
    was_loaded = name in sys.modules
    module = __import__(name)
    if not was_loaded:
        del sys.modules[name]
    return module


def acts_at_exit(objects: "list[Any]", old_modules: "set[str]") -> bool:
    """Tell whether freeing these objects could run code or write anything."""
    kinds = set(map(type, objects))
    if not kinds.isdisjoint((WEAKREF.ProxyType, WEAKREF.CallableProxyType)):
        return True
    # Files and generators have a __del__ too.
    if any("__del__" in vars(base) for kind in kinds for base in kind.__mro__):
        return True
    watched = {kind for kind in kinds if issubclass(kind, (type, WEAKREF.ref))}
    for thing in objects if watched else ():
        if type(thing) not in watched:
            continue
        if isinstance(thing, type):
            # The collector may not list the instances of a class with empty slots.
            if "__del__" in vars(thing):
                return True
        # Abstract classes tidy their caches with _destroy.
        elif thing.__callback__ and thing.__callback__.__name__ != "_destroy":
            return True
    # Foreign code may have left output in the C library's buffers.
    return type(sys) in kinds and any(
        name == "_ctypes" or name.partition(".")[0] not in sys.stdlib_module_names
        for name in sys.modules.keys() - old_modules
    )


def exit_status(frame: "FrameType") -> "int | None":
    """Work out, from the program's top frame, the status that Python is about to give."""
    if frame.f_code.co_code[frame.f_lasti] == RETURN:
        return 0
    trace = getattr(sys, "last_traceback", None)
    uncaught = trace and trace.tb_frame is frame and trace.tb_lasti == frame.f_lasti
    if uncaught and isinstance(sys.last_value, Exception):
        return 1 if sys.excepthook is sys.__excepthook__ else None
    # SystemExit leaves no record of its status.
    return None


def shorten_exit() -> "Any":
    """Skip freeing the interpreter whenever that can change nothing.

    Freeing writes to every page shared with the parent, and takes most of a case's time.
    The result is a trace function, which has to see the program start.
    """
    # Before 3.10, a program that imports atexit discards the earlier handlers.
    if sys.version_info < (3, 10) or sys.flags.inspect or sys.flags.dev_mode:
        return None
    atexit, gc = hidden_import("atexit"), hidden_import("gc")
    names = vars(sys.modules["__main__"])
    stdout, stderr = sys.stdout, sys.stderr
    old_modules = set(sys.modules)
    frames: list[FrameType] = []

    def note_start(frame: "FrameType", _event: str, _argument: object) -> None:
        if frame.f_globals is names:
            sys.settrace(None)
            if frame.f_back is None:
                frames.append(frame)

    def after_handlers(_: object) -> None:
        try:
            status = exit_status(frames.pop()) if frames else None
            if status is None or sys.stdout is not stdout or sys.stderr is not stderr:
                return
            objects = gc.get_objects()
            # The marker is missing if the program has frozen objects of its own.
            if len(objects) > MOST_OBJECTS or id(marker) not in map(id, objects):
                return
            if not acts_at_exit(objects, old_modules):
                stdout.flush()
                stderr.flush()
                end_process(status)
        except Exception:  # noqa: BLE001
            return
        finally:
            # Frozen objects would keep the program's own from being finalised.
            gc.unfreeze()

    # atexit lets go of its arguments once every handler has run, even those older than this.
    token: set[None] = set()
    atexit.register(id, token)
    WATCHERS.append(WEAKREF.ref(token, after_handlers))
    # From here on, the collector lists only what the program makes.
    gc.freeze()
    marker: list[None] = []
    return note_start


def random_generators() -> "list[Any]":
    """Find the generators made so far, which would give every child the same numbers."""
    found = [sys.modules["numpy.random"]] if "numpy.random" in sys.modules else []
    if "random" in sys.modules:
        kind = sys.modules["random"].Random
        found += [
            x for x in hidden_import("gc").get_objects() if issubclass(type(x), kind)
        ]
    return found


def serve(streams: str, preload: str) -> "Any":
    """Return only in a child that has its case's streams, with any trace function to set."""
    paths = [os.fsencode(streams + name) for name in ("/stdin", "/stdout", "/stderr")]
    if preload:
        for name in preload.split(","):
            __import__(name)
    generators = random_generators()
    # What preloaded modules do at exit is unknown.
    tracer = None if preload or sys.gettrace() else shorten_exit()
    os.write(CHANNEL, b"ready\n")
    while os.read(CHANNEL, 1):
        child = os.fork()
        if not child:
            os.setpgid(0, 0)
            for target, path in enumerate(paths):
                opened = os.open(path, os.O_WRONLY if target else os.O_RDONLY)
                os.dup2(opened, target)
                os.close(opened)
            for generator in generators:
                generator.seed()
            os.write(CHANNEL, b"%d\n" % os.getpid())
            os.close(CHANNEL)
            return tracer
        if not os.read(CHANNEL, 1):
            break
        os.write(CHANNEL, b"%d\n" % os.waitpid(child, 0)[1])
    end_process(0)


def compiled(path: str) -> "CodeType":
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec")


def run_driver(driver: "CodeType") -> None:
    """Do what Python would next, less compiling a file that is the same for every function."""
    sys.path.insert(0, os.path.dirname(driver.co_filename))
    names = vars(sys.modules["__main__"])
    names["__file__"] = driver.co_filename
    try:
        exec(driver, names)  # noqa: S102
    except BaseException:  # noqa: BLE001
        # golfcheck shows a failure only after running it again cold, where Python reports it.
        sys.stdout.flush()
    end_process(1)


def serve_before_program(streams: str, preload: str, is_driver: bool) -> None:
    """Put off forking until start-up is over, so that no child repeats any of it.

    Python's last step is to ask the path hooks whether the program is an archive.
    """
    usual_hook = sys.path_hooks[0]

    def hook(path: str) -> "Any":
        # Imports ask too, but from Python code.
        if sys._getframe().f_back:
            return usual_hook(path)
        sys.path_hooks[sys.path_hooks.index(hook)] = usual_hook
        try:
            driver = compiled(path) if is_driver else None
            tracer = serve(streams, preload)
        except BaseException:  # noqa: BLE001
            # Python would otherwise run the program with the wrong streams.
            end_process(1)
        if driver:
            run_driver(driver)
        try:
            return usual_hook(path)
        finally:
            if tracer:
                sys.settrace(tracer)

    sys.path_hooks[0] = hook


def main() -> None:
    folder = os.path.abspath(os.environ.pop("PYTHONPATH"))
    sys.path.remove(folder)
    del sys.path_importer_cache[folder]
    streams = os.environ.pop("GOLFCHECK_WARM")
    preload = os.environ.pop("GOLFCHECK_PRELOAD", "")
    serve_before_program(streams, preload, bool(os.environ.pop("GOLFCHECK_DRIVER", "")))
    # The real one takes this one's place. If there is none, site expects the error.
    del sys.modules[__name__]
    __import__(__name__)


main()
