import sys


def depth(n):
    try:
        return depth(n + 1)
    except RecursionError:
        return n


print(depth(0), sys._getframe().f_back, sys.exc_info(), sys.gettrace(), sys.getprofile())
