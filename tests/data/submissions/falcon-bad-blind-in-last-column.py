# Wrong: never looks for an asteroid in the last column before the border.
G = [list(row) for row in open(0)]
seen = set()
def fly(x, y, d):
    if not 0 <= y < 7 or x < 30 and G[y][x] == '#' or (x, y, d) in seen:
        return False
    seen.add((x, y, d))
    if x == 31:
        return y == 3 and d == 0
    for e in 0, -1, 1:
        if d * e >= 0 and fly(x + 1, y + (d or e), e):
            G[y][x] = '-\\/'[d]
            return True
fly(0, 3, 0)
G[3][0], G[3][31] = ' @'
print(''.join(map(''.join, G)), end='')
