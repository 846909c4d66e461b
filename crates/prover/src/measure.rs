//! Finds a measure that every move lowers: guess one that fits the moves seen so far, ask the
//! prover for a move that it does not fit, and repeat.

use grundy_base::{Error, Int, Result};
use grundy_kernel::{Failure, Measure, Step, Theory, Verifier};

use crate::refute::least_move;

const MAX_ROUNDS: usize = 60;
const MAX_CORRECTIONS: usize = 2000;
const MAX_WEIGHT: u32 = 64;

/// The ascending forms before and after a move.
type Ends = [Vec<Int>; 2];

#[derive(Clone)]
enum Component {
    Weighted(Vec<u32>),
    /// The number of coordinates that are 0, or that are not.
    Count {
        empty: bool,
    },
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
        let measure = Measure::parse(file, components.iter().map(|c| c.text(names)).collect())?;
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
    let sum = Component::Weighted(vec![1; dimension]);
    let alone =
        |index: usize| Component::Weighted((0..dimension).map(|k| (k == index).into()).collect());
    let counts = [false, true].map(|empty| Component::Count { empty });
    let simple: Vec<Component> =
        [sum.clone()].into_iter().chain(counts).chain((0..dimension).rev().map(alone)).collect();
    // Where no step raises the sum it goes first: the prover finds it the cheapest.
    let raises =
        |component: &Component, step: &Ends| component.of(&step[1]) > component.of(&step[0]);
    let lowers =
        |component: &Component, step: &Ends| component.of(&step[1]) < component.of(&step[0]);
    let mut measure = Vec::from_iter((!steps.iter().any(|step| raises(&sum, step))).then_some(sum));
    let mut open: Vec<&Ends> =
        steps.iter().filter(|step| !measure.iter().any(|c| lowers(c, step))).collect();
    while !open.is_empty() {
        let helps = |c: &&Component| {
            open.iter().any(|s| lowers(c, s)) && !open.iter().any(|s| raises(c, s))
        };
        let next = simple.iter().find(helps).cloned().or_else(|| weights(&open, dimension))?;
        open.retain(|step| !lowers(&next, step));
        measure.push(next);
    }
    Some(measure)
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
    fn of(&self, position: &[Int]) -> Int {
        match self {
            Component::Weighted(weights) => {
                position.iter().zip(weights).map(|(x, weight)| x * weight).sum()
            }
            Component::Count { empty } => {
                position.iter().filter(|x| x.is_zero() == *empty).count().into()
            }
        }
    }

    /// With operators only: a file may have taken the name of any function.
    fn text(&self, names: &[String]) -> String {
        let term = |(index, name): (usize, &String)| match self {
            Component::Weighted(weights) if weights[index] <= 1 => {
                (weights[index] == 1).then(|| name.clone())
            }
            Component::Weighted(weights) => Some(format!("{} * {name}", weights[index])),
            Component::Count { empty } => {
                Some(format!("({name} {} 0)", if *empty { "==" } else { ">" }))
            }
        };
        names.iter().enumerate().filter_map(term).collect::<Vec<_>>().join(" + ")
    }
}
