fn main(){let t=|n|"
Fairy
Water
Grass
Steel
Ghost
Electric
Fighting
Ground
Dragon
Fly
Psychic
Poison
Ice
Dark
Fire
Rock
Normal
Bug".lines().zip(0..n);for k in 0..999{for(a,i)in t(k){for(b,j)in t(i){let mut n=[0.;3];for c in 34..52{let f=|s|6-s*c%b"3:O,&@Gt'6Q@1Op!-M2?q:2;,W/G`m30(,XL$MS;|i@GH7Y07me"[c^s%4*16]as usize%17/4|2;n[f(i)*f(j)/19]+=1.}let[r,_,w]=n;if k==(w/r*2e2-w)as _{print!("{a}{:.j$}{b} -> {r}/{w} = {}
","/",r/w)}}}}}