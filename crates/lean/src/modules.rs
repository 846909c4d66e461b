//! The declarations of one proof, as files. Lean's kernel takes one file on one core, so the
//! long checks are spread over several.

use grundy_base::Result;

use crate::cost::Cost;

const MOST_BATCHES: usize = 4;
/// The needs of files that are checked side by side add up, and are kept below this.
const SHARED_BYTES: f64 = 8e9;
/// For less, a file is not worth the time that Lean takes to start.
const BATCH_SECONDS: f64 = 8.0;

const OPENING: &str = "open Checker Checker.Numeration Classical\nopen Statement (Position)";

#[derive(Default)]
pub struct Declarations {
    /// What the checks are about.
    pub data: String,
    /// Theorems that rest on the data alone, each with its estimated seconds.
    checks: Vec<(f64, String)>,
    /// All that follows from them.
    pub text: String,
    pub cost: Cost,
}

impl Declarations {
    /// A theorem that the kernel proves by evaluation.
    pub fn add_check(&mut self, text: String, cost: Cost) -> Result<()> {
        self.checks.push((cost.seconds, text));
        self.cost.add(cost)
    }

    /// The checks in batches that take about equally long.
    fn batches(&mut self) -> Vec<String> {
        let seconds: f64 = self.checks.iter().map(|check| check.0).sum();
        let count = (seconds / BATCH_SECONDS).min(SHARED_BYTES / self.cost.peak()) as usize;
        let count = count.min(MOST_BATCHES).min(self.checks.len());
        // One check at a time, so that their needs of memory do not add up.
        let mut batches = vec![(0.0_f64, "set_option Elab.async false\n".to_owned()); count.max(1)];
        self.checks.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (seconds, text) in &self.checks {
            let shortest = batches.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0));
            let batch = shortest.expect("there is a batch");
            batch.0 += seconds;
            batch.1 += text;
        }
        batches.into_iter().map(|batch| batch.1 + "set_option Elab.async true\n").collect()
    }

    /// The paths and the texts of `module` and of its parts.
    pub fn files(mut self, module: &str) -> Vec<(String, String)> {
        let file = |name: &str, imports: &[String], text: &str| {
            let imports = String::from_iter(imports.iter().map(|own| format!("import {own}\n")));
            let all = format!(
                "{imports}\nnamespace {module}\nnoncomputable section\n{OPENING}\n\n{text}\nend\nend {module}\n"
            );
            (name.replace('.', "/") + ".lean", all)
        };
        let (bridge, batches) = (["Proof.Bridge".to_owned()], self.batches());
        if let [checks] = &batches[..] {
            return vec![file(module, &bridge, &(self.data + checks + &self.text))];
        }
        let data = [format!("{module}.Data")];
        let names = Vec::from_iter((1..=batches.len()).map(|k| format!("{module}.Checks{k}")));
        let checks = names.iter().zip(&batches).map(|(name, text)| file(name, &data, text));
        let ends = [file(&data[0], &bridge, &self.data), file(module, &names, &self.text)];
        checks.chain(ends).collect()
    }
}
