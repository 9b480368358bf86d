import sys

sys.excepthook = lambda kind, error, trace: print(kind, trace.tb_lineno, trace.tb_next)
print("before")
1 / 0
