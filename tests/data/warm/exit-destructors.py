import os


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self, write=os.write):
        write(1, self.name)


plain = Noisy(b"global\n")
cycle = Noisy(b"cycle\n")
cycle.cycle = cycle
os.kept = Noisy(b"in a module\n")
