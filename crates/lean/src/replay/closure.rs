//! The theorems that no letter leads out of a set of states. A large set is taken in parts.

use grundy_base::{Int, Result};

use super::literals;
use crate::cost::Cost;
use crate::modules::Declarations;

/// A set is halved while its theorem would take more memory.
const PART_BYTES: f64 = 1.5e9;

/// The steps that Lean's kernel takes for a set.
#[derive(Clone, Copy)]
pub struct Work {
    /// To read the automata that it comes from. Each part of the set takes these again.
    pub inputs: usize,
    pub own: usize,
    /// The length of the numbers that it works on.
    pub bits: usize,
}

impl Work {
    fn cost(self) -> Cost {
        Cost::of_check(self.inputs + self.own, self.bits)
    }

    fn is_worth_halving(self) -> bool {
        self.cost().bytes > PART_BYTES && self.own > self.inputs
    }
}

/// Writes the set `s{name}`, and the theorem `c{name}` that it meets the test.
pub fn write(
    written: &mut Declarations,
    test: &str,
    name: &str,
    set: &[Int],
    work: Work,
) -> Result<()> {
    let theorem = format!("theorem c{name} : {test} s{name} = true :=");
    let defined = |tree: String| format!("noncomputable def s{name} : States := {tree}\n");
    let middle = set.len() / 2;
    if middle == 0 || !work.is_worth_halving() {
        let (mut text, is_whole) = (defined(literals::states(set)), !name.contains('_'));
        if !is_whole {
            // The other parts look their targets up in this one too.
            written.data += &std::mem::take(&mut text);
        }
        return written.add_check(format!("{text}{theorem} by decide +kernel\n"), work.cost());
    }
    let half = Work { own: work.own / 2, ..work };
    write(written, test, &format!("{name}_0"), &set[..middle], half)?;
    write(written, test, &format!("{name}_1"), &set[middle + 1..], half)?;
    written.data +=
        &defined(literals::node(&format!("s{name}_0"), &set[middle], &format!("s{name}_1")));
    let operation = test.trim_start_matches("N.").split(' ').next().unwrap_or_default();
    written.text += &format!(
        "{theorem}\n  {operation}_splits s{name}_0 {} s{name}_1 c{name}_0 (by decide +kernel) c{name}_1\n",
        literals::salted(&set[middle])
    );
    Ok(())
}
