from _weakref import ref
import sys

target = {1}
sys.kept = ref(target, lambda _, write=sys.modules["posix"].write: write(1, b"callback\n"))
sys.ps1 = target
del target
