# Wrong: clamps the row to the field, so a slash on an edge row leads along it.
G = [list(row) for row in open(0)]
seen = set()
def fly(x, y, d):
    if not 0 <= y < 7 or G[y][x] == '#' or (x, y, d) in seen:
        return False
    seen.add((x, y, d))
    if x == 31:
        return y == 3 and d == 0
    for e in 0, -1, 1:
        if d * e >= 0 and fly(x + 1, min(6, max(0, y + (d or e))), e):
            G[y][x] = '-\\/'[d]
            return True
fly(0, 3, 0)
G[3][0], G[3][31] = ' @'
print(''.join(map(''.join, G)), end='')
