fn main(){let t=|n|"
Ice
Grass
Water
Steel
Fairy
Fighting
Fire
Bug
Dark
Psychic
Dragon
Poison
Ground
Electric
Ghost
Fly
Normal
Rock".lines().zip(0..n);for k in 0..999{for(a,i)in t(k){for(b,j)in t(i){let mut n=[0.;3];for c in 43..61{let f=|s|6-s*c%b"*b37O/9%C7v(^-0^c,}PbtK*24-YHN&;*h*/4dg%0TBN9E^#gk6"[c^s%8*8]as usize%17/4|2;n[f(i)*f(j)/19]+=1.}let[r,_,w]=n;if k==(w/r*2e2-w)as _{print!("{a}{:.j$}{b} -> {r}/{w} = {}
","/",r/w)}}}}}