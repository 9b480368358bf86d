print("leaving")
del __file__
exit(3)
