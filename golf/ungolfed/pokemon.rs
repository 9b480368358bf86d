//! The readable twin of `golf/pokemon.rs`. `golf/pokemon.md` explains both.

/// The defending types, in the order that the chart was packed for. Type 0 is "no second type", neutral to everything.
const TYPES: [&str; 19] = [
    "", "Ghost", "Poison", "Ice", "Rock", "Normal", "Fly", "Steel", "Ground", "Dark", "Psychic", "Dragon", "Fairy",
    "Bug", "Fire", "Electric", "Grass", "Fighting", "Water",
];

/// The type chart. Each byte was chosen so that `effect` hashes it to the right value for every cell that reads it.
const CHART: &[u8; 64] =
    b"Q+?\x19&Em\x09}j'O!#*~\x04\x1c*#=LR\x06\x13rFZbvp\x17n\x08IFe\x10t\x15HW`{);7`y;H8%$67!(1\x06|:&i";

/// How one type takes one attack, as bits to be ORed with those of the other type: 0 is neutral, 1 resists, 2 is weak,
/// and 19 is immune. The attacks have an order of their own, which never shows in the output.
fn effect(defender: usize, attack: usize) -> usize {
    let byte = CHART[attack ^ (defender / 5 * 16)];
    let hash = byte.wrapping_mul((defender + attack) as u8) % 13;
    // For the hashes 0 to 6 this gives 0, 2, 19, 1, 0, 2, 1, and for the others 0.
    (76 >> hash) & 19
}

/// The resistances (immunities included) and the weaknesses of a pair of types.
fn count(first: usize, second: usize) -> (f64, f64) {
    let mut tally = [0.0; 3];
    for attack in 0..18 {
        // A resistance and a weakness make 3, which is neutral modulo 3. 19 holds both their bits, and is 1 modulo 3.
        tally[(effect(first, attack) | effect(second, attack)) % 3] += 1.0;
    }
    let [_neutral, resistances, weaknesses] = tally;
    (resistances, weaknesses)
}

/// A row's place in the order: better ratios get lower ranks, and within a ratio so do higher counts.
fn rank(resistances: f64, weaknesses: f64) -> usize {
    (weaknesses / resistances * 200.0 - weaknesses) as usize
}

fn main() {
    for wanted in 0..999 {
        for (first, first_name) in TYPES.iter().enumerate() {
            for (second, second_name) in TYPES[..first].iter().enumerate() {
                let (resistances, weaknesses) = count(first, second);
                if rank(resistances, weaknesses) == wanted {
                    let slash = if second == 0 { "" } else { "/" };
                    let ratio = resistances / weaknesses;
                    println!("{first_name}{slash}{second_name} -> {resistances}/{weaknesses} = {ratio}");
                }
            }
        }
    }
}
