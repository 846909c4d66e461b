//! Which encodings and numerations are worth a try.

use grundy_automata::{Base, Numeration, Order};
use grundy_language::{Binary, Rules, Term};

use crate::learn::{Data, Encoding, Guide, Learner};
use crate::needs::asked_base;
use grundy_kernel::MAX_RADIX;

/// With more coordinates, a table has too few digits in the larger bases.
const MAX_DIMENSION_FOR_LARGE_BASES: usize = 2;

/// The file's hint, the usual ones, and those that the rules multiply or divide by.
pub(super) fn bases(rules: &Rules) -> Vec<Base> {
    let asked = asked_base(rules);
    let mut bases = Vec::from_iter(asked.into_iter().chain(Base::USUAL));
    rules.for_each_expr(&mut |expr| {
        expr.walk(&mut |part| {
            if let Term::Binary(Binary::Mul | Binary::Div | Binary::Mod, a, b) = part.term() {
                let factor =
                    b.as_constant().or(a.as_constant()).and_then(|k| u32::try_from(k).ok());
                bases.extend(factor.map(|factor| Base::Radix(root(factor))));
            }
        });
    });
    if rules.dimension() <= MAX_DIMENSION_FOR_LARGE_BASES {
        bases.extend([5, 6, 7].map(Base::Radix));
    }
    let mut chosen = Vec::new();
    for base in bases.into_iter().filter(|base| (2..=MAX_RADIX).contains(&base.digit_count())) {
        if !chosen.contains(&base) {
            chosen.push(base);
        }
    }
    chosen
}

/// The least number of which this is a power. Both recognise the same sets.
fn root(number: u32) -> u32 {
    let is_root = |root: &u32| number > 0 && root.pow(number.ilog(*root)) == number;
    (2..=MAX_RADIX).find(is_root).unwrap_or(number)
}

/// For each base the encoding of the values that suits the table, and that of the outcomes.
pub(super) fn choices(data: &Data, bases: &[Base]) -> Vec<(Encoding, Numeration)> {
    let (rules, mut choices) = (data.rules, Vec::new());
    let bounds = Guide::ALL.map(|guide| data.bound_on(guide).map(|bound| (bound, guide)));
    for &base in bases {
        let binary = base == Base::Radix(2);
        let usable = bounds.iter().flatten().filter(|(_, guide)| binary || *guide != Guide::NimSum);
        let mut encodings = match usable.min_by_key(|(bound, _)| bound) {
            Some(&(_, guide)) => vec![Encoding::Residue(guide)],
            None => vec![Encoding::Value],
        };
        // Neither places nor outcomes can be added.
        if rules.splitting_move().is_none() {
            let places = binary && encodings == [Encoding::Value] && data.has_places();
            encodings.extend(places.then_some(Encoding::Place));
            encodings.push(Encoding::Outcome);
        }
        for encoding in encodings {
            let orders = [Order::LeastFirst, Order::MostFirst];
            choices.extend(orders.map(|order| (encoding, Numeration { base, order })));
        }
    }
    choices.retain(|&(encoding, numeration)| {
        (data.has_values || encoding == Encoding::Outcome)
            && Learner::can_read(encoding, numeration, rules.dimension())
    });
    choices
}
