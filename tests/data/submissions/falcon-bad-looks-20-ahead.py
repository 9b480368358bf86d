# Wrong: takes the first move that survives 20 more columns, and never goes back.
G = [list(row) for row in open(0)]
def moves(x, y, d):
    for e in 0, -1, 1:
        z = y + (d or e)
        if d * e >= 0 and 0 <= z < 7 and G[z][x + 1] == ' ' and (x < 30 or e == 0):
            yield z, e
def survives(x, state):
    states = {state}
    for x in range(x, min(x + 20, 31)):
        states = {after for before in states for after in moves(x, *before)}
    return states
y, d = 3, 0
for x in range(1, 31):
    y, d = next(state for state in moves(x - 1, y, d) if survives(x, state))
    G[y][x] = '-\\/'[d]
G[3][0], G[3][31] = ' @'
print(''.join(map(''.join, G)), end='')
