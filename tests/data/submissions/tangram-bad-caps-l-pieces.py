# Wrong: to even out the counts, it never lays more than 12 L pieces.
H=eval('[%s]'%input())
G=[['.\n'[i%11>9],'X'][(i%11,i//11)in H]for i in range(220)]
def f(E,P):
 U={*E};C={i:[]for i in E}
 while U:
  q=[U.pop()]
  for i in q:n=U&{i-1,i+1,i-11,i+11};U-=n;q+=n
  if len(q)%4:return
 P=[p for p in P if p[1]<=E and(p[0]!='L'or G.count('L')<48)]
 for p in P:
  for i in p[1]:C[i]+=p,
 for k,s in sorted(min(C.values(),key=len,default=[]),key=lambda p:G.count(p[0])):
  for i in s:G[i]=k
  if f(E-s,P):return 1
  for i in s:G[i]='.'
 return not E
T=b"IJKLIT_jOPZ[LMNWLMXcLUVWLWbcJKLWJKU`JUVWJU_`TUV`T^_`T^_jT_`jZ[fgZdeoST]^S^_j"
f({i for i in range(220)if'.'==G[i]},[(chr(t[0]),{i+c-t[0]for c in t})for i in range(220)for t in zip(*[iter(T)]*4)])
print(*G,sep='',end='')
