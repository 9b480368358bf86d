import sys

print(list(sys.modules), list(globals()), sorted(vars(__builtins__)), sorted(vars(sys)))
print(getattr(sys.modules.get("sitecustomize"), "__file__", None))
print(sys.path[1:], sys.path[0] == __file__.rpartition("/")[0])
print([path for path in sys.path_importer_cache if path != __file__])
print([hook.__name__ for hook in sys.path_hooks], len(sys.meta_path))
# Compiling any module from source, the hook included, adds AST.
print([kind.__name__ for kind in object.__subclasses__() if kind.__name__ != "AST"])
