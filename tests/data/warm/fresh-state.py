import builtins, os, sys

print(hasattr(builtins, "seen"), hasattr(sys, "seen"), "SEEN" in os.environ, os.listdir("."))
print(sys.getrecursionlimit(), os.umask(0o777) == 0o777)
builtins.seen = sys.seen = os.environ["SEEN"] = "yes"
sys.setrecursionlimit(99)
builtins.set = builtins.len = builtins.type = os._exit = print
