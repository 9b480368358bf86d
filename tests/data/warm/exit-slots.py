class Empty:
    __slots__ = ()
    __del__ = print


kept = Empty()
