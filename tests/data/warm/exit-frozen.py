import gc, sys

sys.ps1 = open(1, "w", closefd=False)
sys.ps1.write("frozen\n")
getattr(gc, "freeze", int)()
