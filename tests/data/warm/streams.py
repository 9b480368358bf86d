import os, stat, sys

for stream in sys.stdin, sys.stdout, sys.stderr:
    number = stream.fileno()
    print(stream, stream.seekable(), stream.line_buffering, stat.S_IFMT(os.fstat(number).st_mode))
    print(os.get_inheritable(number), os.get_blocking(number))
print([os.open(os.devnull, os.O_RDONLY) for _ in range(4)])
first = sys.stdin.buffer.read()
sys.stdin.seek(0)
print(len(first) == os.fstat(0).st_size, open(0, "rb").read() == first)
os.write(1, b"unbuffered\n")
