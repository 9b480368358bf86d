kept = open(1, "w", closefd=False)
kept.write("kept until the end\n")
open(1, "w", closefd=False).write("dropped at once\n")
print("printed")
