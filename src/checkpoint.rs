//! Gives a question the checkpoint that its options name.

use grundy_language::without_quantifiers;
use grundy_tables::{Checkpoint, Settings, Subject};

use crate::catalogue::before_additions;
use crate::output::{Contents, checkpoint_files, spare};
use crate::words::one_line;
use crate::{Error, Game, Options, Range, Result};

/// What the engines are to work out, with the range and the claims resolved. A checkpoint serves
/// only the topic that it was made for.
#[derive(Default)]
pub(crate) struct Topic<'a> {
    pub command: &'static str,
    pub range: Option<&'a Range>,
    pub last_heap: Option<u64>,
    pub claims: Vec<&'a str>,
    pub by: Option<&'a str>,
    pub sum: Option<&'a str>,
    pub filter: Option<&'a str>,
}

impl Game {
    /// Runs `work`, which puts `topic` to the engines, and nothing before it.
    pub(crate) fn keeping<T>(
        &self,
        topic: &Topic,
        options: &Options,
        settings: &Settings,
        work: impl FnOnce(&Settings) -> T,
    ) -> Result<T> {
        let Some(directory) = &options.checkpoint else { return Ok(work(settings)) };
        // The lock is never written to, and the state is checked before it is replaced.
        let [_lock, _state, draft] = checkpoint_files(directory);
        spare(&draft, Contents::Checkpoint)?;
        let (subject, interval) = (self.subject(topic), options.checkpoint_interval);
        let checkpoint = Checkpoint::open(directory, subject, interval, &settings.budget);
        let settings = settings.clone().keeping(checkpoint.map_err(Error::new)?);
        let answer = work(&settings);
        let failure = settings.checkpoint.and_then(|checkpoint| checkpoint.failure());
        failure.map_or(Ok(answer), |failure| Err(Error::new(failure)))
    }

    /// This is stored, so its names and its wording must not change.
    fn subject(&self, topic: &Topic) -> Subject {
        let lines = |lines: &mut dyn Iterator<Item = String>| {
            Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
        };
        let numbers = |numbers: &[u64]| lines(&mut numbers.iter().map(u64::to_string));
        let typed = |text: Option<&str>| text.map(one_line).unwrap_or_default();
        let range = topic.range.map(|range| &range.inner);
        let texts = [topic.by, topic.sum, topic.filter].into_iter().flatten();
        // Such rules meant something else to the first release, so its checkpoints must not fit.
        let is_signed = self.has_signed_range(texts.chain(topic.claims.iter().copied()));
        let signed = is_signed.then(|| "# A range reaches below 0.".to_owned());
        // The work is that of one game, whatever others its claims are about.
        let rules = without_quantifiers(before_additions(self.text()).unwrap_or(self.text()));
        vec![
            ("command", topic.command.to_owned()),
            // Comments and the width of spaces do not count.
            ("rules", lines(&mut rules.lines().map(one_line).chain(signed))),
            ("parameters", lines(&mut self.parameters().map(|(n, value)| format!("{n}={value}")))),
            ("bounds", numbers(range.map_or(topic.last_heap.as_slice(), |range| range.max()))),
            ("total", numbers(range.and_then(|range| range.total()).as_slice())),
            ("starting position", numbers(range.and_then(|r| r.start()).unwrap_or_default())),
            ("claims", lines(&mut topic.claims.iter().copied().map(one_line))),
            ("expression", typed(topic.by)),
            ("sum", typed(topic.sum)),
            ("filter", typed(topic.filter)),
        ]
    }
}
