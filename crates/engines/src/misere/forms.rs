//! Misère canonical forms (Conway, On Numbers and Games, chapter 12). Two games have the same form
//! exactly if either can stand for the other in every sum.

use grundy_base::Result;
use grundy_search::reference::{self, Distinct, Lists, Question, mex, misere_mex};

/// A form, by the order in which it was made. So it is greater than its options.
pub(super) type Form = u32;

/// The Nim heaps of 0 and 1.
const ZERO: Form = 0;
const ONE: Form = 1;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub normal: u32,
    pub misere: u32,
    pub is_nim_heap: bool,
    /// Whether it and all that it leads to have the two values of some Nim position.
    hereditarily_tame: bool,
}

impl Facts {
    /// Whether some Nim position has these two values: they are 0 and 1, or equal.
    pub fn is_like_nim(self) -> bool {
        self.is_fickle() || self.normal == self.misere
    }

    fn is_fickle(self) -> bool {
        matches!((self.normal, self.misere), (0, 1) | (1, 0))
    }
}

pub(super) struct Forms {
    /// Ascending.
    options: Distinct,
    facts: Vec<Facts>,
    /// A sum that equals each form: the form itself, or earlier ones. Sums are searched in these
    /// terms, so that one sum is not met under many names.
    parts: Lists,
}

impl Forms {
    pub fn new() -> Result<Self> {
        let mut forms =
            Self { options: Distinct::default(), facts: Vec::new(), parts: Lists::default() };
        forms.with_options(&mut vec![], None)?;
        forms.with_options(&mut vec![ZERO], None)?;
        Ok(forms)
    }

    pub fn options(&self, form: Form) -> &[Form] {
        &self.options[form]
    }

    pub fn facts(&self, form: Form) -> Facts {
        self.facts[form as usize]
    }

    /// A sum of forms, in the terms in which it is searched.
    pub fn spell(&self, sum: &[Form]) -> Vec<Form> {
        sum.iter().flat_map(|&form| &self.parts[form]).copied().collect()
    }

    /// The form of the game with these options, which may be known to be a `sum` of forms.
    pub fn with_options(&mut self, options: &mut Vec<Form>, sum: Option<&[Form]>) -> Result<Form> {
        options.sort_unstable();
        options.dedup();
        let each = options.iter().map(|&option| self.facts(option));
        let normal = mex(each.clone().map(|facts| facts.normal));
        let misere = misere_mex(each.clone().map(|facts| facts.misere));
        if let Some(simpler) = self.simplification(options, normal, misere) {
            return Ok(simpler);
        }
        let is_nim_heap = options.len() == normal as usize && each.clone().all(|f| f.is_nim_heap);
        let mut facts = Facts { normal, misere, is_nim_heap, hereditarily_tame: false };
        facts.hereditarily_tame = facts.is_like_nim() && each.clone().all(|f| f.hereditarily_tame);

        let (form, is_new) = self.options.meet(options)?;
        if is_new {
            self.facts.push(facts);
            match options[..] {
                [] => self.parts.push(&[]),
                // The Nim heap of 2k + 1 is that of 2k plus that of 1.
                [_, .., even] if is_nim_heap && normal % 2 == 1 => self.parts.push(&[ONE, even]),
                _ => self.parts.push(sum.filter(|_| !is_nim_heap).unwrap_or(&[form])),
            }?;
        }
        Ok(form)
    }

    /// The form H, if any, such that the options are those of H and some that have H as an option.
    ///
    /// The latest option is of the second kind, so H is among its options. Equal games have equal
    /// values; for H = 0, that is the proviso that the game is won by the player to move.
    fn simplification(&self, options: &[Form], normal: u32, misere: u32) -> Option<Form> {
        let has = |list: &[Form], form: Form| list.binary_search(&form).is_ok();
        self.options(*options.last()?).iter().copied().find(|&simpler| {
            let (facts, kept) = (self.facts(simpler), self.options(simpler));
            (facts.normal, facts.misere) == (normal, misere)
                && kept.iter().all(|&option| has(options, option))
                && options.iter().all(|&o| has(kept, o) || has(self.options(o), simpler))
        })
    }
}

/// Asks for the form of a sum of forms.
impl Question for Forms {
    fn for_each_option(
        &self,
        part: u32,
        mut visit: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        self.options(part).iter().try_for_each(|&option| visit(&self.parts[option]))
    }

    /// 1 + 1 = 0.
    fn tidy(&self, sum: &mut Vec<u32>) {
        sum.sort_unstable();
        let ones = sum.iter().take_while(|&&part| part == ONE).count();
        sum.drain(..ones - ones % 2);
    }

    fn shortcut(&self, sum: &[u32]) -> Option<u32> {
        match *sum {
            [] => Some(ZERO),
            [form] => Some(form),
            _ => None,
        }
    }

    fn combine(&mut self, sum: &[u32], options: &mut Vec<u32>) -> Result<u32> {
        self.with_options(options, Some(sum))
    }

    fn bytes(&self) -> usize {
        self.options.bytes() + size_of_val(&*self.facts) + self.parts.bytes()
    }
}

/// Asks for the form of a sum of positions.
impl reference::Combine for Forms {
    fn combine(&mut self, options: &mut Vec<u32>) -> Result<u32> {
        self.with_options(options, None)
    }

    fn bytes(&self) -> usize {
        Question::bytes(self)
    }
}

/// Asks only for the misère value of a sum of forms, which makes no new ones.
pub(super) struct ValueOfForms<'a>(pub &'a Forms);

impl Question for ValueOfForms<'_> {
    fn for_each_option(&self, part: u32, visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
        self.0.for_each_option(part, visit)
    }

    fn tidy(&self, sum: &mut Vec<u32>) {
        self.0.tidy(sum);
    }

    /// Conway's theorem: a sum of tame games plays like Nim, and is fickle if all its parts are.
    fn shortcut(&self, sum: &[u32]) -> Option<u32> {
        let each = sum.iter().map(|&form| self.0.facts(form));
        match *sum {
            [form] => Some(self.0.facts(form).misere),
            [ONE, form] => Some(self.0.facts(form).misere ^ 1),
            _ => each.clone().all(|facts| facts.hereditarily_tame).then(|| {
                let all_fickle = each.clone().all(Facts::is_fickle);
                each.fold(u32::from(all_fickle), |value, facts| value ^ facts.normal)
            }),
        }
    }

    fn combine(&mut self, _: &[u32], options: &mut Vec<u32>) -> Result<u32> {
        Ok(misere_mex(options.iter().copied()))
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
