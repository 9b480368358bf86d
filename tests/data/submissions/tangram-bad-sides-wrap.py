# Wrong: keeps the rows end to end, so a piece may leave by one side and enter by the other.
H=eval('[%s]'%input())
G=['.X'[(i%10,i//10)in H]for i in range(200)]
def f(E,P):
 U={*E};C={i:[]for i in E}
 while U:
  q=[U.pop()]
  for i in q:n=U&{i-1,i+1,i-10,i+10};U-=n;q+=n
  if len(q)%4:return
 P=[p for p in P if p[1]<=E]
 for p in P:
  for i in p[1]:C[i]+=p,
 for k,s in sorted(min(C.values(),key=len,default=[]),key=lambda p:G.count(p[0])):
  for i in s:G[i]=k
  if f(E-s,P):return 1
  for i in s:G[i]='.'
 return not E
T=b"IJKLIT_jOPZ[LMNWLMXcLUVWLWbcJKLWJKU`JUVWJU_`TUV`T^_`T^_jT_`jZ[fgZdeoST]^S^_j"
f({i for i in range(200)if'.'==G[i]},[(chr(t[0]),{i+c-t[0]-(c-t[0]+3)//11 for c in t})for i in range(200)for t in zip(*[iter(T)]*4)])
for i in range(0,200,10):print(*G[i:i+10],sep='')
