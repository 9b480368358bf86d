import os


class Noisy:
    # The order of these calls depends on when the collector last ran, so all say the same.
    def __del__(self, write=os.write):
        write(1, b"finalised\n")


plain = Noisy()
cycle = Noisy()
cycle.cycle = cycle
os.kept = Noisy()
