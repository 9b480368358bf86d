"""Start Python once, and fork it for each case."""

import os
import sys

CHANNEL = 3


def serve(streams: str) -> None:
    """Return only in a child that has its case's streams."""
    paths = [os.fsencode(streams + name) for name in ("/stdin", "/stdout", "/stderr")]
    os.write(CHANNEL, b"ready\n")
    while os.read(CHANNEL, 1):
        child = os.fork()
        if not child:
            os.setpgid(0, 0)
            for target, path in enumerate(paths):
                opened = os.open(path, os.O_WRONLY if target else os.O_RDONLY)
                os.dup2(opened, target)
                os.close(opened)
            os.write(CHANNEL, b"%d\n" % os.getpid())
            os.close(CHANNEL)
            return
        if not os.read(CHANNEL, 1):
            break
        os.write(CHANNEL, b"%d\n" % os.waitpid(child, 0)[1])
    os._exit(0)


def main() -> None:
    streams = os.environ.pop("GOLFCHECK_WARM")
    folder = os.path.abspath(os.environ.pop("PYTHONPATH"))
    sys.path.remove(folder)
    del sys.path_importer_cache[folder]
    del sys.modules[__name__]
    try:
        __import__(__name__)
    finally:
        serve(streams)


main()
