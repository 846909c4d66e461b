//! Finds a measure that every move lowers: guess one that fits the moves seen so far, ask the
//! prover for a move that it does not fit, and repeat.

use std::cmp::{Ordering, Reverse};

use grundy_base::{Error, Int, Result};
use grundy_kernel::{Failure, Measure, Step, Theory, Verifier};
use grundy_language::RuleFile;

use crate::needs::builtin;
use crate::refute::least_move;

const MAX_ROUNDS: usize = 60;
const MAX_CORRECTIONS: usize = 2000;
const MAX_WEIGHT: u32 = 64;
/// With more coordinates, a term for each pair is too much for automata.
const MAX_DIMENSION_FOR_PAIRS: usize = 5;

/// The ascending forms before and after a move.
type Ends = [Vec<Int>; 2];

#[derive(Clone)]
enum Component {
    Weighted(Vec<u32>),
    /// The number of coordinates that are 0, or that are not.
    Count {
        empty: bool,
    },
    /// The sum of a function over some sets of coordinates.
    Of(Function, Vec<Vec<usize>>),
}

#[derive(Clone, Copy)]
enum Function {
    Max,
    Min,
    /// The absolute difference of two coordinates.
    Distance,
}

/// Has the verifier accept a measure, and returns it. The file's own hint goes first.
pub(crate) fn find(verifier: &mut Verifier) -> Result<Measure> {
    verifier.require(&Step::Moves)?;
    let file = verifier.file();
    let Some(hint) = &file.undivided().rules().decreasing else { return search(verifier) };
    let hinted =
        Measure::parse(file, hint.iter().map(|expr| expr.span().text().to_owned()).collect())
            .map_err(|error| Error::limit(error.message()))
            .and_then(|measure| propose(verifier, measure));
    // A hint that fails is the likeliest thing for its author to want to hear about.
    hinted.or_else(|error| {
        search(verifier).map_err(|_| hint.iter().fold(error, |e, h| e.at(h.span())))
    })
}

fn propose(verifier: &mut Verifier, measure: Measure) -> Result<Measure> {
    let step = Step::Termination(measure.clone());
    let Some(Failure { broken, .. }) = verifier.attempt(&step)? else { return Ok(measure) };
    let position = verifier.file().show_position(&verifier.theory().witness(broken.violation)?);
    Err(Error::limit(format!(
        "no measure was found: at {position} it is false that {}",
        broken.meaning.trim_start_matches("condition 1: ")
    )))
}

fn search(verifier: &mut Verifier) -> Result<Measure> {
    let file = verifier.file();
    let (whole, rules) = (file.undivided().rules(), file.rules());
    let undivided = |position: &[Int]| rules.multiplied_out(position)[rules.varying..].to_vec();
    let found = search_in(verifier, &whole.coordinates[rules.varying..], &undivided);
    if found.is_ok() || rules.divided.is_empty() {
        return found;
    }
    // Numbers with different divisors cannot be added, but their quotients and remainders can.
    let tracks = |position: &[Int]| position[rules.varying..].to_vec();
    search_in(verifier, &rules.coordinates[rules.varying..], &tracks).or(found)
}

/// A measure in terms of some numbers, which `view` gives for a position.
fn search_in(
    verifier: &mut Verifier,
    names: &[String],
    view: &dyn Fn(&[Int]) -> Vec<Int>,
) -> Result<Measure> {
    let (file, budget) = (verifier.file(), verifier.theory().budget());
    let (mut steps, mut culprit) = (Vec::new(), None);
    while let Some(components) = fit(&steps, names.len()).filter(|_| steps.len() < MAX_ROUNDS) {
        let texts = components.iter().map(|component| component.text(file, names));
        let measure = Measure::parse(file, texts.collect())?;
        let Some((index, step)) = rising_move(verifier.theory(), &measure)? else {
            budget.note(|| format!("the measure is ({})", measure.texts().join(", ")));
            return propose(verifier, measure);
        };
        steps.push(step.each_ref().map(|position| view(position)));
        culprit = Some((&file.rules().moves[index].span, step));
    }
    let mut error =
        Error::limit("no measure was found that every move lowers, so play may not end");
    if let Some((span, step)) = culprit {
        let [before, after] = step.each_ref().map(|position| file.show_position(position));
        error = error.at(span).hint(format!("one such move leads from {before} to {after}"));
    }
    Err(error.hint("if play does end, say why with `decreasing E1, E2, ...`"))
}

/// A move that does not lower the measure, and the index of its family.
fn rising_move(theory: &mut Theory, measure: &Measure) -> Result<Option<(usize, Ends)>> {
    for (index, part, rise) in theory.rises(measure.components())? {
        if theory.is_satisfiable(rise)? {
            return Ok(Some((index, least_move(theory, rise, &part)?)));
        }
    }
    Ok(None)
}

/// A lexicographic measure that all the steps lower. Taking any component that lowers some steps
/// and raises none loses nothing, so the choice is greedy.
fn fit(steps: &[Ends], dimension: usize) -> Option<Vec<Component>> {
    let simple = simple_components(dimension);
    let first = |open: &[&Ends]| {
        let found = simple.iter().find(|component| component.gain(open) > 0);
        found.cloned().or_else(|| weights(open, dimension))
    };
    // Among so many, the first that helps is often a needless one.
    let best = |open: &[&Ends]| {
        let all = simple.iter().cloned().chain(weights(open, dimension));
        let all = all.chain(further_components(dimension)).filter(|c| c.gain(open) > 0);
        all.min_by_key(|component| Reverse(component.gain(open)))
    };
    in_turn(steps, &simple[0], first).or_else(|| in_turn(steps, &simple[0], best))
}

/// Adds the components that `next` chooses for the steps that are not yet lowered.
fn in_turn(
    steps: &[Ends],
    sum: &Component,
    next: impl Fn(&[&Ends]) -> Option<Component>,
) -> Option<Vec<Component>> {
    // Where no step raises the sum it goes first: the prover finds it the cheapest.
    let never_rises = steps.iter().all(|step| sum.change(step).is_le());
    let mut measure = Vec::from_iter(never_rises.then(|| sum.clone()));
    let mut open = Vec::from_iter(steps);
    loop {
        open.retain(|step| measure.iter().all(|component| component.change(step).is_eq()));
        if open.is_empty() {
            return Some(measure);
        }
        measure.push(next(&open)?);
    }
}

/// The sum, and then the counts and the single coordinates.
fn simple_components(dimension: usize) -> Vec<Component> {
    let counts = [false, true].map(|empty| Component::Count { empty });
    let alone = (0..dimension).rev().map(|index| Component::sum(dimension, |k| k == index));
    [Component::sum(dimension, |_| true)].into_iter().chain(counts).chain(alone).collect()
}

/// What falls when tokens are only moved about: when piles are levelled, or heaped up, or when
/// tokens leave some of the piles.
fn further_components(dimension: usize) -> Vec<Component> {
    use Function::{Distance, Max, Min};
    let all = Vec::from_iter(0..dimension);
    let pairs = all.iter().flat_map(|&a| (a + 1..dimension).map(move |b| vec![a, b]));
    let pairs = Vec::from_iter(pairs.take_while(|_| dimension <= MAX_DIMENSION_FOR_PAIRS));
    let mut found = Vec::from_iter([Distance, Min].map(|own| Component::Of(own, pairs.clone())));
    found.extend([Max, Min].map(|own| Component::Of(own, vec![all.clone()])));
    found.extend(all.iter().map(|&index| Component::sum(dimension, |k| k != index)));
    for pair in pairs {
        found.push(Component::sum(dimension, |k| pair.contains(&k)));
        found.extend([Distance, Max, Min].map(|own| Component::Of(own, vec![pair.clone()])));
    }
    found
}

/// A weighted sum that all the steps lower, by the perceptron rule.
fn weights(steps: &[&Ends], dimension: usize) -> Option<Component> {
    let mut weights = vec![Int::ONE; dimension];
    for _ in 0..MAX_CORRECTIONS {
        let weigh =
            |position: &[Int]| position.iter().zip(&weights).map(|(x, w)| x * w).sum::<Int>();
        let Some([before, after]) =
            steps.iter().find(|[before, after]| weigh(after) >= weigh(before))
        else {
            let small = weights
                .iter()
                .map(|weight| u32::try_from(weight).ok().filter(|w| *w <= MAX_WEIGHT));
            return small.collect::<Option<_>>().map(Component::Weighted);
        };
        for (weight, (before, after)) in weights.iter_mut().zip(before.iter().zip(after)) {
            *weight = (&*weight + before - after).max(Int::ZERO);
        }
    }
    None
}

impl Component {
    fn sum(dimension: usize, has: impl Fn(usize) -> bool) -> Self {
        Self::Weighted((0..dimension).map(|index| has(index).into()).collect())
    }

    fn of(&self, position: &[Int]) -> Int {
        match self {
            Component::Weighted(weights) => {
                position.iter().zip(weights).map(|(x, weight)| x * weight).sum()
            }
            Component::Count { empty } => {
                position.iter().filter(|x| x.is_zero() == *empty).count().into()
            }
            Component::Of(function, sets) => {
                let term = |set: &Vec<usize>| {
                    let numbers = set.iter().map(|&index| &position[index]);
                    let (least, most) = (numbers.clone().min()?, numbers.max()?);
                    Some(match function {
                        Function::Max => most.clone(),
                        Function::Min => least.clone(),
                        Function::Distance => most - least,
                    })
                };
                sets.iter().filter_map(term).sum()
            }
        }
    }

    fn change(&self, [before, after]: &Ends) -> Ordering {
        self.of(after).cmp(&self.of(before))
    }

    /// The number of steps that it lowers, or 0 if it raises one.
    fn gain(&self, steps: &[&Ends]) -> usize {
        let changes = Vec::from_iter(steps.iter().map(|step| self.change(step)));
        let lowered = changes.iter().filter(|change| change.is_lt()).count();
        if changes.contains(&Ordering::Greater) { 0 } else { lowered }
    }

    fn text(&self, file: &RuleFile, names: &[String]) -> String {
        let terms: Vec<String> = match self {
            Component::Weighted(weights) => (names.iter().zip(weights))
                .filter(|&(_, &weight)| weight > 0)
                .map(|(name, &k)| if k == 1 { name.clone() } else { format!("{k} * {name}") })
                .collect(),
            Component::Count { empty } => {
                let sign = if *empty { "==" } else { ">" };
                names.iter().map(|name| format!("({name} {sign} 0)")).collect()
            }
            Component::Of(function, sets) => {
                let (name, between) = match function {
                    Function::Max => ("max", ", "),
                    Function::Min => ("min", ", "),
                    Function::Distance => ("abs", " - "),
                };
                let term = |set: &Vec<usize>| {
                    let own = Vec::from_iter(set.iter().map(|&index| names[index].as_str()));
                    format!("{}({})", builtin(file, name), own.join(between))
                };
                sets.iter().map(term).collect()
            }
        };
        terms.join(" + ")
    }
}
