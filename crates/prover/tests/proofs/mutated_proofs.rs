//! An altered proof is valid only if what it now says is true.

use fastrand::Rng;
use grundy_automata::{Context, Edge, Listing};
use grundy_base::Int;
use grundy_kernel::{Kind, Proof, Solution};
use grundy_prover::{Validity, verify};
use grundy_tables::Settings;

use crate::mutated_rules::mutant;
use crate::seeds::seeds;
use crate::support::{holds, parse, rows, solution};

fn alter(rng: &mut Rng, mut solution: Solution) -> Proof {
    let Listing { states, nodes, numeration, .. } = &mut solution.automaton;
    let (state, node) = (rng.usize(..states.len()), rng.usize(..nodes.len()));
    let target = Edge::State(rng.u32(..=states.len() as u32));
    match rng.u8(..10) {
        0 | 1 => states[state].accepting ^= true,
        2 => states[state].transitions = target,
        3 | 4 => nodes[node].children[rng.usize(..2)] = target,
        5 => numeration.order = numeration.order.reversed(),
        6 => solution.kind = [Kind::Value, Kind::Place, Kind::Outcome][rng.usize(..3)],
        7 => {
            solution.measure =
                vec![["x", "0", "y - x", "2 * (x + y)", "grundy", "("][rng.usize(..6)].into()]
        }
        8 => return Proof::Arithmetic,
        _ => return Proof::Exhaustion,
    }
    Proof::Solved(solution)
}

fn is_right(solution: &Solution, position: &[Int], value: &Int) -> bool {
    let settings = Settings::default();
    let mut context = Context::new(solution.automaton.numeration, settings.budget.expired());
    let automaton = context.from_listing(&solution.automaton).unwrap();
    let track = match solution.kind {
        Kind::Place => Int::ONE << usize::try_from(value).unwrap(),
        _ => value.clone(),
    };
    let numbers = position.iter().chain([&track]).map(|x| x.clone().try_into().unwrap());
    let accepts = automaton.accepts(&(0..).zip(numbers).collect::<Vec<_>>());
    accepts == (solution.kind != Kind::Outcome || value.is_zero())
}

#[test]
fn only_true_proofs_are_valid() {
    let original = |game| parse(&mutant(&mut Rng::with_seed(0), game, 0, 0));
    let solutions: Vec<Solution> = (0..7).map(|game| solution(&original(game))).collect();
    let (mut valid, mut invalid) = (0, 0);
    for seed in seeds(700) {
        let (mut rng, game) = (Rng::with_seed(seed), seed as usize % 7);
        let (file, proof) = if rng.bool() {
            (original(game), alter(&mut rng, solutions[game].clone()))
        } else {
            (parse(&mutant(&mut rng, game, 0, 1)), Proof::Solved(solutions[game].clone()))
        };
        // Without claims, nothing but the four conditions stands in the way.
        let claims = if rng.bool() { &file.rules().claims[..] } else { &[] };
        match verify(&file, claims, &proof, &Settings::default()) {
            Validity::Valid(_) => valid += 1,
            _ => {
                invalid += 1;
                continue;
            }
        }
        for (position, value) in rows(&file, 80.0) {
            assert!(claims.iter().all(|claim| holds(&file, claim, &position)), "seed {seed}");
            if let Proof::Solved(solution) = &proof {
                assert!(is_right(solution, &position, &value), "seed {seed}: {position:?}");
            }
        }
    }
    assert!(seeds(700).count() < 700 || (valid >= 30 && invalid >= 300), "{valid}, {invalid}");
}
