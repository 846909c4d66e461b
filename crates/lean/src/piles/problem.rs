//! The rules, the claims and the hints of a certificate in terms of a summary.

use grundy_base::{Error, Result};
use grundy_kernel::Summarised;
use grundy_language::{Compare, Expr, Offer, Quantity, Term as Rule};

use super::summary::{Op, Summary, pile};
use crate::bridge::variables;
use crate::print::arguments;
use crate::statement::{Assertions, Constructor, Game, Translator};
use crate::term::{Head, Term};

const MOST_MODULUS: u32 = 24;

/// What a certificate has for the proof.
#[derive(Clone)]
pub struct Hints {
    /// The number of piles.
    pub length: Term,
    pub measure: Vec<Term>,
    folds: Vec<Term>,
    pub solution: Option<Solution>,
}

#[derive(Clone)]
pub struct Solution {
    pub part: Option<Term>,
    /// That `grundy` is the value, or that the position is a P-position.
    pub says: Term,
    pub is_outcome: bool,
}

/// A constructor of `Move`, in terms of `y`, `p` and `r`.
pub struct Case {
    pub name: String,
    pub touched: usize,
    pub vars: Vec<Term>,
    pub conditions: Vec<Term>,
    pub coordinates: Vec<Term>,
    pub sizes: Vec<Term>,
}

/// All but the cases speak of the `state`.
pub struct Problem {
    pub summary: Summary,
    /// Invariants speak of so many accumulators. Later ones are only for the length and the end of play.
    pub known: usize,
    /// Sums have to be told apart by their remainders by this.
    pub modulus: u32,
    /// The arguments of the statement's definitions, and the conditions on those that range.
    pub t: String,
    pub conditions: Vec<Term>,
    pub state: Vec<Term>,
    pub y: Vec<Term>,
    pub r: Vec<Term>,
    pub legal: Term,
    /// The same, but perhaps for any length.
    pub allowed: Term,
    pub cases: Vec<Case>,
    pub is_misere: bool,
    pub hints: Hints,
    pub claims: Vec<Term>,
    /// The accumulators for `len` and for `sum`.
    pub count: Term,
    pub stones: Term,
}

impl Hints {
    /// In the terms of the statement.
    pub fn read(translator: &mut Translator, written: &Summarised) -> Result<Self> {
        let file = translator.file;
        let piles = file.rules().piles.as_ref();
        let piles =
            piles.ok_or_else(|| Error::input("a proof by summaries needs any number of piles"))?;
        let mut numbers = |what, texts: &[String]| {
            let number = |text: &String| Ok(translator.natural(&file.number(what, text)?)?.0);
            texts.iter().map(number).collect::<Result<Vec<_>>>()
        };
        let (measure, folds) =
            (numbers("the measure", &written.measure)?, numbers("a fold", &written.folds)?);
        let offer = |text| {
            let claim = file.state(text)?;
            Offer::of(Quantity::Grundy, &claim.condition)
                .ok_or_else(|| Error::input(format!("claim `{}` gives no solution", claim.name)))
        };
        let offers = written.solution.iter().map(offer).collect::<Result<Vec<_>>>()?;
        let solution = |Offer { part, said, is_outcome }| {
            let grundy = Expr::new(Rule::Grundy, said.span().clone());
            let says = if is_outcome { said } else { grundy.compare(Compare::Equal, &said) };
            let part = part.map(|part| translator.condition(&part)).transpose()?;
            Ok::<_, Error>(Solution { part, says: translator.condition(&says)?, is_outcome })
        };
        let solution = offers.into_iter().reduce(Offer::or).map(solution).transpose()?;
        Ok(Self { length: translator.number(&piles.length)?, measure, folds, solution })
    }
}

/// Gives the statement's variables names of our own, and collects the accumulators.
struct Reader {
    summary: Summary,
    modulus: u32,
    old: Vec<Term>,
    new: Vec<Term>,
}

impl Reader {
    fn term(&mut self, term: &Term) -> Result<Term> {
        let term = term.unfolded().substituted(&self.old, &self.new).unfolded();
        self.modulus = modulus(&term, self.modulus);
        self.summary.of(&term)
    }

    fn terms(&mut self, terms: &[Term]) -> Result<Vec<Term>> {
        terms.iter().map(|own| self.term(own)).collect()
    }

    /// So far it has the state for what a move starts from.
    fn case(
        &mut self,
        Constructor { name, piles, vars, conditions, parts, .. }: &Constructor,
    ) -> Result<Case> {
        let (touched, u, outer) = (piles.len() - 1, variables("u", vars.len()), self.old.len());
        self.old.extend(piles[..touched].iter().chain(vars).cloned());
        self.new.extend(variables("p", touched).into_iter().chain(u.clone()));
        let (list, coordinates) = parts[0].split_last().expect("it has the list");
        let lists = std::iter::successors(Some(list), |list| list.parts().get(1));
        let sizes =
            self.terms(&Vec::from_iter(lists.take(touched).map(|list| list.parts()[0].clone())))?;
        let (conditions, coordinates) = (self.terms(conditions)?, self.terms(coordinates)?);
        self.old.truncate(outer);
        self.new.truncate(outer);
        Ok(Case { name: name.clone(), touched, vars: u, conditions, coordinates, sizes })
    }
}

impl Problem {
    /// Unless it `counts` the piles, it is the game on lists of every length.
    pub fn new(
        game: &Game,
        Assertions { members, claims, .. }: &Assertions,
        hints: &Hints,
        counts: bool,
    ) -> Result<Self> {
        let own = variables("t", members.parameters.len()).into_iter().zip(&members.parameters);
        let parameters = Vec::from_iter(
            own.map(|(var, value)| if value.is_var() { var } else { value.clone() }),
        );
        let [x, y] = ["x", "y"].map(|stem| variables(stem, game.coordinates.len() - 1));
        let ranging = Vec::from_iter(parameters.iter().filter(|own| own.is_var()).cloned());
        let mut reader = Reader {
            summary: Summary { accumulators: Vec::new(), ranging },
            modulus: 1,
            old: [&game.parameters[..], &game.coordinates[..x.len()]].concat(),
            new: [&parameters[..], &x].concat(),
        };
        let mut cases =
            game.moves.iter().map(|own| reader.case(own)).collect::<Result<Vec<_>>>()?;
        // The first condition of `Legal` that has a fold is the one on the length.
        let mut allowed = conjuncts(&game.legal.body);
        let has_fold = |own: &Term| own.contains(&|term| matches!(term.head(), Head::Fold(_)));
        if let Some(place) = allowed.iter().position(has_fold).filter(|_| !counts) {
            allowed.remove(place);
        }
        let (allowed, mut hints) = (Term::all(reader.terms(&allowed)?), hints.clone());
        let solution =
            hints.solution.iter_mut().flat_map(|own| own.part.iter_mut().chain([&mut own.says]));
        for own in solution.chain(&mut hints.folds).chain([&mut hints.length]) {
            *own = reader.term(own)?;
        }
        let claims = claims.iter().map(|own| reader.term(&own.condition)).collect::<Result<_>>()?;
        let known = reader.summary.accumulators.len();
        hints.measure = reader.terms(&hints.measure)?;
        let (legal, conditions) =
            (reader.term(&game.legal.body)?, reader.terms(&members.conditions)?);
        let Reader { mut summary, modulus, .. } = reader;
        let [count, stones] = [Term::number(1), pile()].map(|share| summary.add(Op::Sum, share));

        let [w, r] = ["w", "r"].map(|stem| variables(stem, summary.accumulators.len()));
        let state = [x, w].concat();
        for own in &mut cases {
            let before = [y.clone(), summary.with(&variables("p", own.touched), &r)].concat();
            for term in own.conditions.iter_mut().chain(&mut own.coordinates).chain(&mut own.sizes)
            {
                *term = term.substituted(&state, &before);
            }
        }
        let (t, is_misere) = (arguments(&parameters), game.is_misere);
        Ok(Self {
            summary,
            known,
            modulus,
            t,
            conditions,
            state,
            y,
            r,
            legal,
            allowed,
            cases,
            is_misere,
            hints,
            claims,
            count,
            stones,
        })
    }

    /// The state that a move on so many piles starts from.
    pub fn before(&self, touched: usize) -> Vec<Term> {
        [self.y.clone(), self.summary.with(&variables("p", touched), &self.r)].concat()
    }

    pub fn after(&self, case: &Case) -> Vec<Term> {
        [case.coordinates.clone(), self.summary.with(&case.sizes, &self.r)].concat()
    }
}

/// The least number that the constant divisors in some terms divide, as far as it stays small.
fn modulus(term: &Term, so_far: u32) -> u32 {
    let so_far = term.parts().iter().fold(so_far, |so_far, part| modulus(part, so_far));
    let divisor = match (term.head(), term.parts()) {
        (Head::Mod, [_, by]) => by.as_constant().and_then(|by| u32::try_from(by).ok()),
        _ => None,
    };
    let mut multiples = (so_far..=MOST_MODULUS).step_by(so_far as usize);
    divisor.and_then(|by| multiples.find(|own| own.is_multiple_of(by))).unwrap_or(so_far)
}

fn conjuncts(term: &Term) -> Vec<Term> {
    match term.head() {
        Head::And => term.parts().iter().flat_map(conjuncts).collect(),
        _ => vec![term.clone()],
    }
}
