//! Finds a measure that every move lowers: guess one that fits the moves seen so far, ask the
//! prover for a move that it does not fit, and repeat.

use grundy_language::{Error, Expr, Int, Result, RuleFile, show_position};

use grundy_kernel::theory::Theory;

const MAX_ROUNDS: usize = 60;
const MAX_CORRECTIONS: usize = 2000;
const MAX_WEIGHT: u32 = 64;

/// A tuple of expressions, with their texts for a certificate.
pub(crate) struct Measure {
    pub texts: Vec<String>,
    pub components: Vec<Expr>,
}

/// The ascending forms before and after a move.
type Step = [Vec<Int>; 2];

#[derive(Clone)]
enum Component {
    Weighted(Vec<u32>),
    /// The number of coordinates that are 0, or that are not.
    Count {
        empty: bool,
    },
}

impl Measure {
    pub fn parse(file: &RuleFile, texts: Vec<String>) -> Result<Self> {
        let components =
            texts.iter().map(|text| file.number("the measure", text)).collect::<Result<_>>()?;
        Ok(Self { texts, components })
    }

    /// A measure for which condition 1 is shown. The file's own hint goes first.
    pub fn find(file: &RuleFile, theory: &mut Theory) -> Result<Self> {
        let Some(hint) = &file.rules().decreasing else { return Self::search(file, theory) };
        let hinted =
            Self::parse(file, hint.iter().map(|expr| expr.span().text().to_owned()).collect())
                .map_err(|error| Error::limit(error.message()))
                .and_then(|measure| measure.shown(theory));
        // A hint that fails is the likeliest thing for its author to want to hear about.
        hinted.or_else(|error| {
            Self::search(file, theory).map_err(|_| hint.iter().fold(error, |e, h| e.at(h.span())))
        })
    }

    fn shown(self, theory: &mut Theory) -> Result<Self> {
        let obligations = theory.termination(&self.components)?;
        let Some(broken) = theory.first_broken(&obligations)? else { return Ok(self) };
        let position = show_position(&theory.witness(broken.violation)?);
        Err(Error::limit(format!(
            "no measure was found: at {position} it is false that {}",
            broken.meaning.trim_start_matches("condition 1: ")
        )))
    }

    fn search(file: &RuleFile, theory: &mut Theory) -> Result<Self> {
        let names = &file.rules().coordinates;
        let mut steps: Vec<Step> = Vec::new();
        let mut culprit = None;
        while let Some(components) = fit(&steps, names.len()).filter(|_| steps.len() < MAX_ROUNDS) {
            let measure = Self::parse(file, components.iter().map(|c| c.text(names)).collect())?;
            let Some((index, step)) = theory.rising_move(&measure.components)? else {
                theory.budget.note(|| format!("the measure is ({})", measure.texts.join(", ")));
                return measure.shown(theory);
            };
            culprit = Some(&file.rules().moves[index].span);
            steps.push(step);
        }
        let mut error =
            Error::limit("no measure was found that every move lowers, so play may not end");
        if let (Some(span), Some([before, after])) = (culprit, steps.last()) {
            error = error.at(span).hint(format!(
                "one such move leads from {} to {}",
                show_position(before),
                show_position(after)
            ));
        }
        Err(error.hint("if play does end, say why with `decreasing E1, E2, ...`"))
    }
}

/// A lexicographic measure that all the steps lower. Taking any component that lowers some steps
/// and raises none loses nothing, so the choice is greedy.
fn fit(steps: &[Step], dimension: usize) -> Option<Vec<Component>> {
    let sum = Component::Weighted(vec![1; dimension]);
    let alone =
        |index: usize| Component::Weighted((0..dimension).map(|k| (k == index).into()).collect());
    let counts = [false, true].map(|empty| Component::Count { empty });
    let simple: Vec<Component> =
        [sum.clone()].into_iter().chain(counts).chain((0..dimension).rev().map(alone)).collect();
    // Where no step raises the sum it goes first: the prover finds it the cheapest.
    let raises =
        |component: &Component, step: &Step| component.of(&step[1]) > component.of(&step[0]);
    let lowers =
        |component: &Component, step: &Step| component.of(&step[1]) < component.of(&step[0]);
    let mut measure = Vec::from_iter((!steps.iter().any(|step| raises(&sum, step))).then_some(sum));
    let mut open: Vec<&Step> =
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
fn weights(steps: &[&Step], dimension: usize) -> Option<Component> {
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
