//! Random expressions over every operator, fold and form of list.

use fastrand::Rng;

// In a template `$` is any number, `@` one that is seldom negative, `?` a condition, `~` a list
// that is seldom empty, `!` a coordinate and `#` a fresh name.
const NUMBERS: &[&str] = &[
    "($ + $)",
    "($ - $)",
    "($ * $)",
    "(-$)",
    "($ // (@ + 1))",
    "($ // (-1 - @))",
    "($ % (@ + 1))",
    "($ % (-1 - @))",
    "($ // 4)",
    "($ // 3)",
    "($ % 8)",
    "($ % 7)",
    "($ % (-4))",
    "($ // (-1))",
    "floor($ / 3)",
    "ceil($ / (@ + 1))",
    "($ ** 2)",
    "($ ** (@ % 5))",
    "((-2) ** (@ % 70))",
    "(@ xor @)",
    "(@ & @)",
    "(@ | @)",
    "(@ << (@ % 70))",
    "(@ << 3)",
    "(@ >> @)",
    "(@ >> 1)",
    "abs($)",
    "isqrt(@)",
    "popcount(@)",
    "bit_length(@)",
    "v2(@ + 1)",
    "fibonacci(@ % 100)",
    "sum(divisors(@ % 500 + 1))",
    "conjugate([@ % 4, ! % 3], 3)[! % 3]",
    "len(conjugate([# % 5 for # in ~]))",
    "(if ? then $ else $)",
    "(? + $)",
    "min($, $)",
    "max($, $, $)",
    "gcd($, $)",
    "nimsum(@, @, @)",
    "count(?, ?, ?)",
    "min(~)",
    "max(~)",
    "sum(~)",
    "gcd(~)",
    "len(~)",
    "~[0]",
    "[$, $, $][$ % 3]",
    "sorted($, $, $)[$ % 3]",
    "sum(# * $ for # < ! % 9)",
    "nimsum(# + @ for $ % 3 <= # <= ! % 7 if ?)",
    "count(# > $ for # in ~)",
    "sum(# for (-2) <= # < 4)",
    "sum(len(#) * $ for # in partitions(! % 6))",
    "max(sum(#) for # in subsets(~))",
];
const RISKY_NUMBERS: &[&str] = &[
    "($ // $)",
    "($ % $)",
    "v2($)",
    "isqrt($)",
    "[$, $][! % 3]",
    "min(# for # < !)",
    "(2 ** (2 - !))",
];
const CONDITIONS: &[&str] = &[
    "($ < $)",
    "($ <= $)",
    "($ > $)",
    "($ >= $)",
    "($ == $)",
    "($ != $)",
    "($ < $ <= $)",
    "($ in ~)",
    "($ not in {0, 1, 5})",
    "prime($ % 2 ** 62)",
    "(not ?)",
    "(? and ?)",
    "(? or ?)",
    "(? implies ?)",
    "(? iff ?)",
    "(if ? then ? else ?)",
    "all(?, ?, ?)",
    "all(# != $ for # <= ! % 6)",
    "any(# == $ for # in ~)",
    "any(6 // (2 - #) == 6 for # <= !)",
];
const LISTS: &[&str] = &[
    "[$, $, $]",
    "sorted($, $, $)",
    "sorted({$, $, !})",
    "[# - $ for # <= ! % 5]",
    "[# * $ for # in {!, $}]",
    "[# for # <= 3 if # == 0 or ?]",
];
// In these `^` is the coordinates of the position, one of them changed.
const PLAY_NUMBERS: &[&str] = &[
    "misere_grundy",
    "misere_grundy",
    "remoteness",
    "len(options)",
    "count(P(#) for # in options)",
    "sum(sum(#) * grundy(#) for # in options if ?)",
    "max(0, remoteness(#) - misere_grundy(#) for # in options)",
    "[0, len(#) + sum(#) for # in options][min(len(options), 2)]",
];
const PLAY_ELSEWHERE: &[&str] = &["misere_grundy(^)", "remoteness(^)"];
const PLAY_CONDITIONS: &[&str] = &[
    "([^] in options)",
    "([^] not in options)",
    "(grundy == misere_grundy)",
    "(remoteness % 3 == 0)",
    "all(N(#) or sum(#) != $ for # in options)",
    "any(misere_grundy(#) == 0 for # in options)",
];
/// Numbers at the edges of machine words.
const LARGE: &[&str] = &[
    "255",
    "65536",
    "2147483647",
    "4294967296",
    "4611686018427387904",
    "9223372036854775807",
    "(-9223372036854775808)",
    "18446744073709551616",
    "(10 ** 30)",
];

pub struct Expressions<'a> {
    pub rng: &'a mut Rng,
    pub coordinates: &'a [String],
    /// Whether `grundy`, `P` and `N` may appear.
    pub values: bool,
    /// Whether they may be asked of other tuples, which need not be positions.
    pub other_positions: bool,
    /// Whether options, misère values and remoteness may appear.
    pub play: bool,
    /// Whether to write expressions that are likely to be undefined somewhere.
    pub risky: bool,
}

impl Expressions<'_> {
    pub fn number(&mut self, depth: u32) -> String {
        if self.play && self.rng.u8(..4) == 0 {
            let elsewhere = self.other_positions && self.rng.bool();
            let template = self.pick(if elsewhere { PLAY_ELSEWHERE } else { PLAY_NUMBERS });
            self.fill_once(template)
        } else if self.other_positions && self.rng.u8(..12) == 0 {
            format!("grundy({})", self.other_position())
        } else if depth == 0 {
            match self.rng.u8(..16) {
                0 => self.pick(LARGE).to_owned(),
                1..4 => format!("({})", self.rng.i32(-4..9)),
                4..9 if self.values => "grundy".to_owned(),
                _ => self.coordinate(),
            }
        } else {
            let risk = self.risky && self.rng.u8(..4) == 0;
            let template = self.pick(if risk { RISKY_NUMBERS } else { NUMBERS });
            self.fill(template, depth)
        }
    }

    pub fn condition(&mut self, depth: u32) -> String {
        if self.play && self.rng.u8(..5) == 0 {
            let template = self.pick(PLAY_CONDITIONS);
            return self.fill_once(template);
        }
        let template = match self.rng.u8(..8) {
            _ if depth > 0 => self.pick(CONDITIONS),
            0 if self.other_positions => {
                return format!("{}({})", self.pick(&["P", "N"]), self.other_position());
            }
            0..3 if self.values => self.pick(&["P", "N"]),
            _ => self.pick(&["(! % 2 == 0)", "(! > 3)", "(! <= $)", "((! + !) % 3 != 1)"]),
        };
        self.fill(template, depth)
    }

    fn other_position(&mut self) -> String {
        let mut tuple = self.coordinates.to_vec();
        self.rng.shuffle(&mut tuple[..self.coordinates.len().min(2)]);
        let changed = self.rng.usize(..tuple.len());
        let template = self.pick(&["! + 1", "! // 2", "max(! - 1, 0)", "0", "! % 5", "! + 3"]);
        tuple[changed] = template.replace('!', &tuple[changed]);
        tuple.join(", ")
    }

    /// Keeps loops over options from nesting.
    fn fill_once(&mut self, template: &str) -> String {
        self.play = false;
        let text = self.fill(template, 1);
        self.play = true;
        text
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let name = format!("i{}", self.rng.u32(..));
        let mut text = String::new();
        for hole in template.chars().zip(template.chars().skip(1).chain([' '])) {
            let below = self.rng.u32(..depth.max(1));
            text += &match hole {
                ('$', _) => self.number(below),
                ('@', _) if self.risky && self.rng.u8(..4) == 0 => self.number(below),
                ('@', _) if below == 0 && self.rng.bool() => self.coordinate(),
                ('@', _) => format!("abs({})", self.number(below)),
                ('?', _) => self.condition(below),
                ('~', _) => {
                    let list = self.pick(LISTS);
                    self.fill(list, below)
                }
                ('!', next) if next != '=' => self.coordinate(),
                ('^', _) => self.other_position(),
                ('#', _) => name.clone(),
                (other, _) => other.to_string(),
            };
        }
        text
    }

    fn coordinate(&mut self) -> String {
        self.rng.choice(self.coordinates).unwrap().clone()
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.rng.choice(choices).unwrap()
    }
}
