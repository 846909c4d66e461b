//! Walnut's formulas.

use std::collections::BTreeSet;

use grundy_automata::{Automaton, Context, Relation, Track};
use grundy_base::Int;

use super::{Library, context};

/// An automaton with its free variables, which Walnut keeps even where they do not matter.
type Meaning = (Automaton, BTreeSet<String>);

struct Reader<'a> {
    rest: &'a str,
    context: Context<'static>,
    library: &'a Library,
    /// By track.
    variables: Vec<String>,
}

#[derive(Clone, Default)]
struct Sum {
    terms: Vec<(Track, Int)>,
    constant: Int,
}

/// The tracks of the result are its free variables in alphabetical order.
pub fn read(text: &str, library: &Library) -> (usize, Automaton) {
    let (system, rest) = text.strip_prefix('?').unwrap().split_once(' ').unwrap();
    let mut reader = Reader { rest, context: context(system), library, variables: Vec::new() };
    let (automaton, free) = reader.formula(0);
    assert_eq!(reader.rest, "", "in {text}");
    let map: Vec<(Track, Track)> = free.iter().map(|name| reader.track(name)).zip(0..).collect();
    (free.len(), reader.context.rename(&automaton, &map).unwrap())
}

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> String {
        let rest = self.rest.trim_start();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        assert!(end > 0, "no word at {rest}");
        self.rest = &rest[end..];
        rest[..end].to_owned()
    }

    fn track(&mut self, name: &str) -> Track {
        assert!(
            name.starts_with(|c: char| c.is_ascii_alphabetic() && !"AEI".contains(c)),
            "{name}"
        );
        let known = self.variables.iter().position(|known| known == name);
        known.unwrap_or_else(|| {
            self.variables.push(name.to_owned());
            self.variables.len() - 1
        }) as Track
    }

    /// `&` and `|` have the same precedence, and everything groups to the left.
    fn formula(&mut self, level: usize) -> Meaning {
        let Some(signs) = [&["<=>"][..], &["=>"], &["&", "|"]].get(level).copied() else {
            return self.unary();
        };
        let (mut left, mut free) = self.formula(level + 1);
        while let Some(&sign) = signs.iter().find(|sign| self.eat(sign)) {
            let (right, more) = self.formula(level + 1);
            let context = &mut self.context;
            let both = match sign {
                "&" => context.and(&left, &right),
                "|" => context.or(&left, &right),
                "=>" => context.minus(&left, &right).and_then(|flaw| context.not(&flaw)),
                _ => context.iff(&left, &right),
            };
            left = both.unwrap();
            free.extend(more);
        }
        (left, free)
    }

    fn unary(&mut self) -> Meaning {
        if self.eat("~") {
            let (inner, free) = self.unary();
            (self.context.not(&inner).unwrap(), free)
        } else if self.eat("(") {
            let inner = self.formula(0);
            assert!(self.eat(")"), "no `)` at {}", self.rest);
            inner
        } else if let Some(quantifier) = ["A", "E"].into_iter().find(|letter| self.eat(letter)) {
            self.quantified(quantifier == "A")
        } else if self.eat("$") {
            self.call()
        } else {
            self.comparison()
        }
    }

    /// A quantifier reaches as far to the right as it can.
    fn quantified(&mut self, all: bool) -> Meaning {
        let mut names = vec![self.word()];
        while self.eat(",") {
            names.push(self.word());
        }
        let tracks: Vec<Track> = names.iter().map(|name| self.track(name)).collect();
        let (body, mut free) = self.formula(0);
        assert!(names.iter().all(|name| free.remove(name)), "not all of {names:?} are free");
        let result = if all {
            self.context.for_all(&body, &tracks)
        } else {
            self.context.exists(&body, &tracks)
        };
        (result.unwrap(), free)
    }

    fn call(&mut self) -> Meaning {
        let name = self.word();
        let (arity, predicate) = self.library.get(&name).unwrap_or_else(|| panic!("no `{name}`"));
        assert!(self.eat("("));
        let (mut tracks, mut free, mut numbers) = (Vec::new(), BTreeSet::new(), Vec::new());
        while tracks.is_empty() || self.eat(",") {
            let argument = self.word();
            if let Ok(number) = argument.parse::<i32>() {
                tracks.push(Track::MAX - numbers.len() as Track);
                numbers.push((tracks[tracks.len() - 1], number));
            } else {
                tracks.push(self.track(&argument));
                assert!(free.insert(argument), "`{name}` is given a variable twice");
            }
        }
        assert!(self.eat(")") && tracks.len() == *arity, "`{name}` takes {arity} arguments");
        let context = &mut self.context;
        let mut result = context.rename(predicate, &(0..).zip(tracks).collect::<Vec<_>>()).unwrap();
        for (track, number) in numbers {
            let fixed =
                context.linear(&[(track, Int::ONE)], Relation::Equal, &number.into()).unwrap();
            let both = context.and(&result, &fixed).unwrap();
            result = context.exists(&both, &[track]).unwrap();
        }
        (result, free)
    }

    fn comparison(&mut self) -> Meaning {
        let (mut free, mut differences) = (BTreeSet::new(), Vec::new());
        let left = self.sum(&mut free, &mut differences);
        let sign = ["<=", ">=", "!=", "<", ">", "="].into_iter().find(|sign| self.eat(sign));
        let right = self.sum(&mut free, &mut differences);
        let mut result = match sign.unwrap_or_else(|| panic!("no comparison at {}", self.rest)) {
            "=" => self.relate(&left, Relation::Equal, &right, true),
            "!=" => self.relate(&left, Relation::Equal, &right, false),
            "<=" => self.relate(&left, Relation::AtMost, &right, true),
            ">" => self.relate(&left, Relation::AtMost, &right, false),
            ">=" => self.relate(&right, Relation::AtMost, &left, true),
            _ => self.relate(&right, Relation::AtMost, &left, false),
        };
        // An atom with a negative difference is false.
        for difference in differences {
            let natural = self.relate(&Sum::default(), Relation::AtMost, &difference, true);
            result = self.context.and(&result, &natural).unwrap();
        }
        (result, free)
    }

    fn relate(&mut self, left: &Sum, relation: Relation, right: &Sum, holds: bool) -> Automaton {
        let moved = right.terms.iter().map(|(track, factor)| (*track, -factor));
        let terms: Vec<(Track, Int)> = left.terms.iter().cloned().chain(moved).collect();
        let atom =
            self.context.linear(&terms, relation, &(&right.constant - &left.constant)).unwrap();
        if holds { atom } else { self.context.not(&atom).unwrap() }
    }

    fn sum(&mut self, free: &mut BTreeSet<String>, differences: &mut Vec<Sum>) -> Sum {
        let (mut sum, mut sign) = (Sum::default(), 1);
        loop {
            let word = self.word();
            let (factor, variable) = match word.starts_with(|c: char| c.is_ascii_digit()) {
                true => (
                    word.parse::<i32>().expect("a number has 32 bits"),
                    self.eat("*").then(|| self.word()),
                ),
                false => (1, Some(word)),
            };
            match variable {
                Some(name) => {
                    sum.terms.push((self.track(&name), Int::from(sign * factor)));
                    free.insert(name);
                }
                None => sum.constant += sign * factor,
            }
            differences.extend((sign < 0).then(|| sum.clone()));
            match [("+", 1), ("-", -1)].into_iter().find(|(token, _)| self.eat(token)) {
                Some((_, next)) => sign = next,
                None => return sum,
            }
        }
    }
}
