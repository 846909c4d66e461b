//! Conway's genus of a canonical form, and whether it is tame.

use grundy_base::{Budget, Result};
use grundy_search::reference::{Lists, mex, misere_mex};

use super::forms::{Form, Forms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// The Grundy value in normal play.
    pub normal: u64,
    /// The misère values of G, G + 2, G + 2 + 2 and so on, as far as the first two that go on
    /// alternating for ever.
    pub exponents: Vec<u64>,
    /// In the sense of Winning Ways.
    pub tame: bool,
    /// Whether it equals the Nim heap of size `normal` in every misère sum.
    pub nim_heap: bool,
}

/// What is known of the first so many forms.
#[derive(Default)]
pub(super) struct Genera {
    exponents: Lists,
    tame: Vec<bool>,
}

impl Genera {
    /// `beside` bytes are in use elsewhere.
    pub fn of(
        &mut self,
        forms: &Forms,
        form: Form,
        budget: &Budget,
        beside: usize,
    ) -> Result<Genus> {
        for next in self.exponents.len()..=form {
            budget.check_memory((beside + self.bytes()) as u64)?;
            self.exponents.push(&self.find_exponents(forms.options(next), budget)?)?;
            self.tame.push(self.is_tame(forms, next));
        }
        let facts = forms.facts(form);
        Ok(Genus {
            normal: facts.normal.into(),
            exponents: self.exponents[form].iter().map(|&exponent| exponent.into()).collect(),
            tame: self.tame[form as usize],
            nim_heap: facts.is_nim_heap,
        })
    }

    pub fn bytes(&self) -> usize {
        self.exponents.bytes() + self.tame.len()
    }

    /// The value of a form plus `k` heaps of 2.
    fn exponent(&self, form: Form, k: usize) -> u32 {
        let listed = &self.exponents[form];
        let tail = listed.len() - 2;
        listed[if k < tail { k } else { tail + (k - tail) % 2 }]
    }

    /// A move in a heap of 2 leaves 0 or 1, and a heap of 1 flips the last bit of a misère value.
    /// So exponent k is the mex of e, e xor 1 and exponent k of each option, where e is exponent
    /// k - 1. Once those of all options alternate, an exponent that equals the one two places back
    /// therefore repeats all that followed it.
    fn find_exponents(&self, options: &[Form], budget: &Budget) -> Result<Vec<u32>> {
        let at = |k| options.iter().map(move |&option| self.exponent(option, k));
        let longest = options.iter().map(|&option| self.exponents[option].len()).max();
        let mut exponents = vec![misere_mex(at(0))];
        loop {
            budget.check_time()?;
            let k = exponents.len();
            let last = exponents[k - 1];
            exponents.push(mex(at(k).chain([last, last ^ 1])));
            if k >= longest.unwrap_or(2) && exponents[k] == exponents[k - 2] {
                break;
            }
        }
        while matches!(exponents[..], [.., a, _, b] if a == b) {
            exponents.pop();
        }
        Ok(exponents)
    }

    /// Its two values are those of a Nim position, its tame options alone give them, and each wild
    /// option can be answered by a move to a tame game of either value.
    fn is_tame(&self, forms: &Forms, form: Form) -> bool {
        let is_tame = |form: Form| self.tame[form as usize];
        let tame_options = |form| {
            forms.options(form).iter().filter(move |&&o| is_tame(o)).map(|&o| forms.facts(o))
        };
        let own = forms.facts(form);
        let reverts = |wild| {
            tame_options(wild).any(|facts| facts.normal == own.normal)
                && tame_options(wild).any(|facts| facts.misere == own.misere)
        };
        own.is_nim_heap
            || own.is_like_nim()
                && mex(tame_options(form).map(|facts| facts.normal)) == own.normal
                && mex(tame_options(form).map(|facts| facts.misere)) == own.misere
                && forms.options(form).iter().all(|&option| is_tame(option) || reverts(option))
    }
}
