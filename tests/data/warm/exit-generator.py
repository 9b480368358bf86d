def suspended():
    try:
        yield
    finally:
        print("closed")


kept = suspended()
next(kept)
