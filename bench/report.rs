//! Prints measurements as a Markdown table, a row as soon as it is known.

use crate::measure::Run;

#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast.
    Faster(f64),
    /// At most this many times as slow.
    Within(f64),
}

pub struct Row<'a> {
    pub work: &'a str,
    pub ours: &'a Run,
    pub against: &'a str,
    pub theirs: &'a Run,
    /// How many times the other's amount of work ours is.
    pub workload: f64,
    pub target: Target,
    pub most_bytes: Option<u64>,
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

/// A command as it is typed in a shell. A `~` in `line` is a space within an argument.
pub fn typed(line: &str) -> String {
    let word = |word: &str| match word.contains(['~', '(', '<', '>']) {
        true => format!("'{}'", word.replace('~', " ")),
        false => word.to_owned(),
    };
    Vec::from_iter(line.split(' ').map(word)).join(" ")
}

pub fn print_header() {
    say!("| Work | Time | Memory | Against | Time | Memory | Ratio | Target | Result |");
    say!("|---|--:|--:|---|--:|--:|---|---|---|");
}

impl<'a> Row<'a> {
    pub fn new(
        (work, ours): (&'a str, &'a Run),
        (against, theirs): (&'a str, &'a Run),
        target: Target,
    ) -> Self {
        Self { work, ours, against, theirs, workload: 1.0, target, most_bytes: None }
    }

    pub fn print(&self) {
        let cost = self.ours.seconds / self.workload / self.theirs.seconds;
        let (ratio, mut target, fast_enough) = match self.target {
            Target::Faster(least) => (
                format!("{:.2}× as fast", cost.recip()),
                format!("at least {least}×"),
                cost.recip() >= least,
            ),
            Target::Within(most) => {
                (format!("{cost:.2}× the time"), format!("at most {most}×"), cost <= most)
            }
        };
        if self.most_bytes.is_some() {
            target += &format!("; {}", megabytes(self.most_bytes));
        }
        let result = match (self.most_bytes, self.ours.peak_bytes) {
            _ if !fast_enough => "**missed**",
            (Some(most), Some(peak)) if peak > most => "**missed**",
            (Some(_), None) => "memory not measured",
            _ => "met",
        };
        let (work, ours, theirs) = (self.work, cells(self.ours), cells(self.theirs));
        say!("| {work} | {ours} | {} | {theirs} | {ratio} | {target} | {result} |", self.against);
    }
}

/// The time and the memory, as two cells.
pub fn cells(run: &Run) -> String {
    let time = match run.seconds {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    };
    format!("{time} | {}", megabytes(run.peak_bytes))
}

fn megabytes(bytes: Option<u64>) -> String {
    bytes.map_or("?".to_owned(), |bytes| format!("{:.0} MB", bytes as f64 / 1e6))
}
