//! The author's names as Lean identifiers.

/// Words that Lean 4.33 reads as syntax. Any with `_` in it may be one too.
const KEYWORDS: &str = "Prop Sort StateRefT Type abbrev at attribute axiom bif break by calc catch class \
    coinductive continue def deriving do dsimproc elab else end example exists export extends finally for \
    forall from fun generalizing have haveI hiding idbg if import in include inductive inferInstanceAs \
    infix infixl infixr initialize instance let letI local logNamedError logNamedErrorAt logNamedWarning \
    logNamedWarningAt macro match matches meta mut mutual namespace nofun nomatch noncomputable nonrec \
    notation omit opaque open partial postfix prefix private protected public renaming repeat return \
    scoped seal section show simproc structure suffices syntax then theorem throwNamedError \
    throwNamedErrorAt trailing try universe unless unsafe unseal until using variable where while with";

/// The words by which the keywords with `_` begin.
const KEYWORD_STEMS: &str = "add assert binder builtin by cbv coinductive dbg declare decreasing deprecated \
    docs dsimproc elab eval grind include inductive init leading let macro match max mod nat no norm \
    partial recommended register run set show simproc tactic termination trailing unif unlock with without";

/// Names that a statement uses itself, that Lean gives to the parts of its types, or that are no
/// variables in a pattern. The last would make a reader doubt the proof.
const RESERVED: &str = "Position Same Legal LegalInOrder Move IsOption IsMex IsGrundy PlayEnds HasOneGrundy \
    WellDefined Statement Proof Theorems grundy bitLength v2 popcount Nat Int List True False WellFounded \
    min max mk rec recOn casesOn below brecOn noConfusion noConfusionType ctorIdx toCtorIdx \
    none some isTrue isFalse rfl solved sorry admit";

/// The identifiers in sight.
#[derive(Clone, Default)]
pub struct Names(Vec<String>);

impl Names {
    /// An identifier like `name` that is not in sight yet, and that `is_free` allows.
    pub fn fresh(&mut self, name: &str, is_free: impl Fn(&str) -> bool) -> String {
        let plain = name.replace(['[', ']'], "");
        let plain = plain.chars().map(|c| if c.is_alphanumeric() || c == '\'' { c } else { '_' });
        let mut name = String::from_iter(plain);
        if !name.starts_with(char::is_alphabetic) {
            name.insert(0, 'u');
        }
        // Proofs name their own variables `b_0`, `b_1` and so on.
        let is_ours =
            |name: &str| name.strip_prefix("b_").is_some_and(|rest| rest.parse::<u32>().is_ok());
        while has(RESERVED, &name) || is_ours(&name) || self.0.contains(&name) || !is_free(&name) {
            name.push('\'');
        }
        self.0.push(name.clone());
        let may_be_syntax = name.split_once('_').is_some_and(|(stem, _)| has(KEYWORD_STEMS, stem));
        if has(KEYWORDS, &name) || may_be_syntax || !name.is_ascii() {
            format!("«{name}»")
        } else {
            name
        }
    }
}

fn has(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
