//! What the tests share.

use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use grundy_base::{Observer, Result};
use grundy_language::{Claim, RuleFile, Rules};
use grundy_tables::{Check, Engine, EngineKind, Range, Settings, Unfinished, table};

/// The ways to run the tuned engine: its instructions and its number of threads.
pub const TUNED: [(Engine, usize); 3] =
    [(Engine::Auto, 1), (Engine::Auto, 2), (Engine::Portable, 1)];

pub fn catalogue(game: &str, overrides: &[(String, String)]) -> RuleFile {
    let path = format!("{}/../../games/{game}.game", env!("CARGO_MANIFEST_DIR"));
    RuleFile::parse(game, &fs::read(path).unwrap(), overrides).unwrap()
}

pub fn parse(text: &str) -> RuleFile {
    RuleFile::parse("test.game", text.as_bytes(), &[]).unwrap_or_else(|e| panic!("{e}\n{text}"))
}

pub fn under(rules: &Rules, total: u64) -> Range {
    Range::under_total(rules, &vec![None; rules.dimension()], total).unwrap()
}

pub fn settings(engine: Engine, threads: usize) -> Settings {
    Settings { engine, threads, ..Settings::default() }
}

/// Every position of the range with its value, in lexicographic order.
pub fn rows(rules: &Rules, range: &Range, settings: &Settings) -> Result<Vec<(Vec<u64>, u64)>> {
    let mut rows = Vec::new();
    table(rules, range, None, settings)?.for_each_row(|position, value| {
        rows.push((position.to_vec(), value));
        Result::Ok(())
    })?;
    Ok(rows)
}

/// The result of a check, apart from the engine that gave it.
pub fn check(
    rules: &Rules,
    range: &Range,
    claims: &[Claim],
    settings: &Settings,
) -> std::result::Result<Check, Unfinished> {
    let found = grundy_tables::check(rules, range, claims, settings)?;
    Ok(Check { engine: EngineKind::Reference, ..found })
}

/// Keeps which engines were chosen, and what they say about their work.
pub struct Notes {
    lines: Mutex<Vec<String>>,
    choices: Mutex<(Receiver<EngineKind>, Vec<EngineKind>)>,
}

impl Notes {
    pub fn attach(settings: &mut Settings) -> Arc<Self> {
        let (sender, receiver) = channel();
        let choices = Mutex::new((receiver, Vec::new()));
        let notes = Arc::new(Self { lines: Mutex::default(), choices });
        settings.budget = settings.budget.clone().observed_by(notes.clone());
        settings.choices = Some(sender);
        notes
    }

    /// The engines that have answered a request, each once.
    pub fn choices(&self) -> Vec<EngineKind> {
        let (receiver, all) = &mut *self.choices.lock().unwrap();
        all.extend(receiver.try_iter());
        EngineKind::ALL.iter().copied().filter(|kind| all.contains(kind)).collect()
    }

    /// Whether an engine for boxes took the work and did not hand it back whole.
    pub fn tuned(&self) -> bool {
        use EngineKind::{Heap, Outcomes, Reference, Sweep};
        let choices = self.choices();
        [Outcomes, Heap, Sweep].iter().any(|kind| choices.contains(kind))
            && !choices.contains(&Reference)
    }

    /// Whether it did not even leave single cells to the plain search.
    pub fn tuned_alone(&self) -> bool {
        self.tuned() && !self.text().contains("plain search")
    }

    pub fn text(&self) -> String {
        self.lines.lock().unwrap().join("\n")
    }
}

impl Observer for Notes {
    fn progress(&self, _done: u64, _total: Option<u64>) {}

    fn note(&self, text: &str) {
        self.lines.lock().unwrap().push(text.to_owned());
    }
}

/// Asserts that `run` gives what is `expected` with each of the engines that it chose switched off
/// in turn. To switch off one that it did not choose would change nothing.
pub fn agrees_without_each<T: PartialEq>(
    chosen: &[EngineKind],
    (expected, context): (&T, &str),
    run: impl Fn(&Settings) -> T,
) {
    for &kind in chosen.iter().filter(|&&kind| kind != EngineKind::Reference) {
        let mut settings = Settings { switched_off: vec![kind], ..Settings::default() };
        let notes = Notes::attach(&mut settings);
        assert!(run(&settings) == *expected, "without {kind:?}: {context}\n{}", notes.text());
        assert!(!notes.choices().contains(&kind), "{kind:?} is switched off: {context}");
    }
}
