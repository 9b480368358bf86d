import atexit, os

print("written", flush=True)
atexit.register(os.close, 1)
atexit.register(print, "lost")
