"""Calls a golfer's function for golfcheck, in Python 2 or 3. docs/drivers.md describes the protocol."""

import os
import sys
from io import BytesIO, FileIO
from os import _exit, dup, dup2, fdopen, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, TypeVar  # noqa: F401 (the type comments use them)

    Result = TypeVar("Result")

# Our own copies of the builtins, which the golfer may replace.
BUILTINS = sys.modules[int.__module__]
globals().update(vars(BUILTINS))
# Python 2 empties a module that nothing holds.
DRIVER = sys.modules["__main__"]
PATH = os.path.join(os.path.dirname(__file__), "function" + os.path.splitext(__file__)[1])
TEXT = type(b"".decode())
INTEGERS = (int, type(1 << 64))
# Python 2 would pack characters as if they were numbers.
ROWS = {list, tuple} if str is TEXT else set()
DEEPEST = 200
SPARE_FRAMES = 10


def convert(conversion, number):  # type: (Callable[[Any], Result], Any) -> Result
    """Lifts the limit on an integer's digits, but not for the golfer."""
    try:
        return conversion(number)
    except ValueError:
        limit = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        result = conversion(number)
        sys.set_int_max_str_digits(limit)
        return result


def decode(data):  # type: (BytesIO) -> Any
    line = data.readline()
    tag, detail = line[:1], line[1:]
    if tag == b"g":
        height, width = map(int, detail.split())
        if str is TEXT:
            return memoryview(data.read(height * width)).cast("B", (height, width)).tolist()
        return [list(bytearray(data.read(width))) for _ in range(height)]
    if tag == b"i":
        return convert(int, detail)
    if tag == b"s":
        text = data.read(int(detail))
        try:
            return text.decode() if str is TEXT else text
        except UnicodeError:
            return text
    if tag in b"lte":
        items = [decode(data) for _ in range(int(detail))]
        return items if tag == b"l" else tuple(items) if tag == b"t" else set(map(frozen, items))
    if tag == b"m":
        return dict([(frozen(decode(data)), decode(data)) for _ in range(int(detail))])
    return float(detail) if tag == b"d" else None if tag == b"N" else tag == b"T"


def frozen(key):  # type: (Any) -> Any
    return tuple(map(frozen, key)) if type(key) in (list, tuple) else frozenset(key) if type(key) is set else key


def string(value, tag=b"s"):  # type: (Any, bytes) -> bytes
    data = TEXT.encode(value, "utf-8", "surrogatepass") if isinstance(value, TEXT) else bytes(value)
    return b"%s%d\n%s" % (tag, len(data), data)


def encode(value, depth=0):  # type: (Any, int) -> bytes
    if type(value) in ROWS and value and ROWS.issuperset(map(type, value)) and depth < DEEPEST - 1:
        try:
            (width,) = set(map(len, value))
            if width:
                return b"g%d %d\n%s" % (len(value), width, b"".join(map(bytearray, value)))
        except (TypeError, ValueError):
            pass
    if value is None or value is True or value is False:
        return b"N\n" if value is None else b"T\n" if value else b"F\n"
    if isinstance(value, INTEGERS):
        return convert(b"i%d\n".__mod__, value)
    if isinstance(value, (TEXT, bytes, bytearray)):
        return string(value)
    if isinstance(value, float):
        return b"d%r\n" % float(value)
    if depth >= DEEPEST:
        raise ValueError("the result holds itself, or nests more than %d deep" % DEEPEST)
    kind = type(value)
    if hasattr(kind, "tolist"):
        return encode(value.tolist(), depth + 1)
    if isinstance(value, dict):
        return b"m%d\n" % len(value) + b"".join([encode(part, depth + 1) for pair in value.items() for part in pair])
    if hasattr(kind, "__iter__"):
        tag = b"t" if isinstance(value, tuple) else b"e" if isinstance(value, (set, frozenset)) else b"l"
        parts = [encode(item, depth + 1) for item in value]
        return b"%s%d\n%s" % (tag, len(parts), b"".join(parts))
    for module, name in ("fractions", "Fraction"), ("decimal", "Decimal"):
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            is_whole = value.denominator == 1 if module == "fractions" else value.is_finite() and value == int(value)
            return encode(int(value) if is_whole else float(value))
    return string(kind.__name__, b"x")


def describe_error():  # type: () -> str
    kind, error, trace = sys.exc_info()
    import traceback

    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    return "".join(traceback.format_exception(kind, error, trace))


def keep_expressions(source):  # type: (bytes) -> tuple[Any, list[str]]
    """Stores each top-level expression under a key that no program can spell."""
    import _ast

    tree = compile(source, PATH, "exec", _ast.PyCF_ONLY_AST)  # type: Any
    keys = []
    for index, node in enumerate(tree.body):
        if isinstance(node, _ast.Expr) and type(node.value).__name__ not in ("Constant", "Str"):
            keys.append("<%d>" % index)
            place = {"lineno": node.lineno, "col_offset": node.col_offset}  # type: Any
            tree.body[index] = _ast.Assign([_ast.Name(keys[-1], _ast.Store(), **place)], node.value, **place)
    return tree, keys


def load(name):  # type: (str) -> Any
    module = sys.modules["__main__"] = type(sys)("__main__")
    scope = vars(module)
    scope.update(__builtins__=BUILTINS, __file__=PATH)
    sys.argv[0] = PATH
    with open(PATH, "rb") as file:
        source, keys = (file.read(), []) if name else keep_expressions(file.read())
    limit = sys.getrecursionlimit() + SPARE_FRAMES
    sys.setrecursionlimit(limit)
    eval(compile(source, PATH, "exec"), scope)
    if sys.getrecursionlimit() != limit:
        sys.setrecursionlimit(min(sys.getrecursionlimit() + SPARE_FRAMES, 2**31 - 1))

    for function in [scope.pop(key, None) for key in keys][::-1] + [scope.get(name or "f")]:
        if callable(function):
            return function
    own = {value for value in scope.values() if getattr(value, "__module__", "") == "__main__" and callable(value)}
    if name or len(own) != 1:
        sys.exit("the source defines no function `%s`; name one with --function=NAME" % (name or "f"))
    return own.pop()


def call(function, arguments):  # type: (Any, list[Any]) -> Any
    """Gives a curried function its arguments in turn."""
    if len(arguments) > 1 and type(function) is type(call) and not function.__code__.co_flags & 4:  # No *args.
        needed = max(function.__code__.co_argcount - len(function.__defaults__ or ()), 1)
        if needed < len(arguments):
            whole = function(*arguments) if len(arguments) <= function.__code__.co_argcount else function
            inner = function(*arguments[:needed]) if callable(whole) else None
            if callable(inner):
                return call(inner, arguments[needed:])
            if whole is not function:
                return whole
    return function(*arguments)


def answer(function, arguments, wants_argument):  # type: (Any, list[Any], bool) -> bytes
    try:
        result = call(function, arguments)
        if wants_argument:
            result = arguments[0]
        try:
            truth = b"true\n" if result else b"false\n"
        except ValueError:  # A NumPy array is neither.
            truth = b"false\n"
        return truth + encode(result)
    except Exception:
        return b"error\n" + string(describe_error())


def flush(stream):  # type: (Any) -> bool
    try:
        stream.flush()
        if str is not TEXT:
            stream.softspace = False
    except Exception:
        return False
    return True


def main():  # type: () -> None
    ended_input, replies = dup(0), dup(1)
    data = BytesIO(FileIO(0, closefd=False).readall())
    marker, name, wanted = [data.readline().strip() for _ in range(3)]
    stdout = sys.stdout  # type: Any
    try:
        function = load(str(name.decode()))
    except Exception:
        sys.exit(describe_error().rstrip())
    for line in data:
        arguments = [decode(data)] if line == b"l1\n" else [decode(data) for _ in range(int(line[1:]))]
        reply = marker + answer(function, arguments, wanted == b"argument")
        # Dropping the file that `open(0)` or `open(1, "w")` gave closes the descriptor.
        dup2(ended_input, 0)
        dup2(replies, 1)
        is_open = flush(stdout)
        if not (is_open if sys.stdout is stdout else flush(sys.stdout)):
            stdout = sys.stdout = fdopen(dup(replies), "w")
        while reply:
            reply = reply[write(replies, reply) :]
    flush(sys.stderr)
    # Every answer is out, and freeing the interpreter would take longer than many calls.
    _exit(0)


main()
