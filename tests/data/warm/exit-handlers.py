import atexit, threading, time

atexit.register(print, "registered first")
atexit.register(print, "registered last")
threading.Thread(target=lambda: (time.sleep(0.02), print("thread"))).start()
