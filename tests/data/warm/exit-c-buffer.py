try:
    import ctypes
except ImportError:
    print("no ctypes")
else:
    ctypes.CDLL(None).puts(b"from C")
