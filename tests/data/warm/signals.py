import os, signal

print([signal.getsignal(number) for number in range(1, 32)])
print(signal.pthread_sigmask(signal.SIG_BLOCK, []), signal.set_wakeup_fd(-1))
try:
    os.wait()
except ChildProcessError:
    print("no children")
raise KeyboardInterrupt
