# Wrong: row -1 is the bottom row to Python, so the ship leaves by the top.
G = [list(row) for row in open(0)]
seen = set()
def fly(x, y, d):
    if not -7 <= y < 7 or G[y][x] == '#' or (x, y, d) in seen:
        return False
    seen.add((x, y, d))
    if x == 31:
        return y % 7 == 3 and d == 0
    for e in 0, -1, 1:
        if d * e >= 0 and fly(x + 1, y + (d or e), e):
            G[y][x] = '-\\/'[d]
            return True
fly(0, 3, 0)
G[3][0], G[3][31] = ' @'
print(''.join(map(''.join, G)), end='')
