//! The files of a project, but for the checker.

use grundy_automata::Base;
use grundy_base::{Budget, Error, ErrorKind, Int, Result};
use grundy_kernel::{Proof, Solution};
use grundy_language::{ClaimText, Expr, Family, Legal, RuleFile, Term as Rule};

use crate::bridge;
use crate::cost::Cost;
use crate::exhaustion;
use crate::piles;
use crate::solved::{Hints, Writer};
use crate::statement::{self, Assertions, Members, StatedClaim, Translator, uncovered};
use crate::term::Term;

/// One proof of a certificate.
#[derive(Clone)]
pub struct Section<'a> {
    /// `None` for the game as it stands.
    pub family: Option<&'a Family>,
    /// The coordinates that the proof carries as a quotient and a remainder, each with its divisor.
    pub divisors: &'a [(String, String)],
    pub proof: &'a Proof,
    /// Each with the line that shows it.
    pub claims: Vec<(ClaimText, String)>,
}

/// Paths with `/`, and texts. The statement is the first.
pub type Project = Vec<(String, String)>;

const LAKEFILE: &str = r#"# Written by grundy.
name = "proof"
defaultTargets = ["Theorems"]

[leanOptions]
autoImplicit = false
linter.unusedVariables = false
maxHeartbeats = 0
maxRecDepth = 100000

[[lean_lib]]
name = "Statement"

[[lean_lib]]
name = "Checker"

[[lean_lib]]
name = "Proof"

[[lean_lib]]
name = "Theorems"
"#;

impl Section<'_> {
    /// The method of its proof, if Lean cannot replay that.
    fn uncovered_method(&self) -> Option<&'static str> {
        match self.proof {
            Proof::Summary(_) if self.divisors.is_empty() => None,
            Proof::Summary(_) => Some("any number of piles with a parameter as a divisor"),
            Proof::Induction { .. } => Some("a proof by induction on the claims"),
            Proof::Members(_) => Some("a proof member by member"),
            Proof::Joint(_) => Some("`misere_grundy` or `remoteness`"),
            Proof::Exhaustion if self.family.is_some() => Some("a family proved by exhaustion"),
            Proof::Exhaustion | Proof::Arithmetic | Proof::Solved(_) | Proof::Part { .. } => None,
        }
    }

    /// Whether its proof is about play, and so shows that there is a Grundy function.
    fn plays(&self) -> bool {
        match self.proof {
            Proof::Summary(hints) => !hints.solution.is_empty(),
            proof => *proof != Proof::Arithmetic,
        }
    }

    fn solution(&self) -> Option<&Solution> {
        match self.proof {
            Proof::Solved(solution) | Proof::Part { solution, .. } => Some(solution),
            _ => None,
        }
    }
}

pub fn project(file: &RuleFile, sections: &[Section], budget: &Budget) -> Result<Project> {
    if let Some(method) = sections.iter().find_map(Section::uncovered_method) {
        return Err(uncovered(method));
    }
    let varies = |name: &&String| {
        sections.iter().flat_map(|own| own.family).any(|own| own.names().contains(name))
    };
    let varying =
        Vec::from_iter(file.rules().parameters.iter().map(|own| &own.name).filter(varies).cloned());
    // In the game as it stands every parameter has been given its value, and in a family only some.
    let mut unset = sections.iter().filter_map(|own| Some(own.family?.file()));
    let open = unset.next().unwrap_or(file);
    if unset.any(|other| other.overrides() != open.overrides()) {
        return Err(uncovered("families in which different parameters have been given values"));
    }
    let attempt =
        |unrolled| write(file, &open.as_written(&varying, unrolled, budget)?, sections, budget);
    match attempt(false) {
        // `x // d for d in {2, 3}` is linear only once it is written out for each `d`.
        Err(error) if error.kind() == ErrorKind::Limit && !error.is_too_large() => {
            budget.check_time().and_then(|()| attempt(true))
        }
        project => project,
    }
    // A certificate is not at fault for being too large for Lean.
    .map_err(|error| if error.is_too_large() { error.into_limit() } else { error })
}

fn members(file: &RuleFile, section: &Section, translator: &mut Translator) -> Result<Members> {
    let rules = translator.file.rules();
    let (names, ranging) =
        (&rules.coordinates[..rules.varying], section.family.map_or(&[][..], Family::names));
    let parameter = |(name, var): (&String, &Term)| {
        if ranging.contains(name) {
            return Ok(var.clone());
        }
        let value = file
            .rules()
            .parameters
            .iter()
            .find(|own| own.name == *name)
            .and_then(|own| own.value.parse::<Int>().ok());
        let follows = section.family.is_some_and(|own| own.varies(name));
        let value = value.filter(|value| *value >= Int::ZERO && !follows);
        value.map(Term::number).ok_or_else(|| {
            uncovered(&format!("`{name}` both as a parameter that ranges and as one that does not"))
        })
    };
    let parameters =
        names.iter().zip(&translator.coordinates).map(parameter).collect::<Result<_>>()?;
    let renumbered = |expr: &Expr| match expr.term() {
        Rule::Coord(k) => names
            .iter()
            .position(|name| *name == ranging[*k])
            .map(|k| Expr::coordinate(k, expr.span())),
        _ => None,
    };
    let conditions = section.family.iter().flat_map(|own| &own.members().rules().legal);
    let conditions = conditions
        .map(|Legal { condition, .. }| translator.condition(&condition.replacing(&renumbered)));
    let mut conditions = conditions.collect::<Result<Vec<_>>>()?;
    conditions.retain(|own| *own != Term::truth(true));
    Ok(Members { parameters, conditions })
}

/// Each coordinate that a proof divides, with its divisor.
fn divisors(section: &Section, translator: &mut Translator) -> Result<Vec<[Term; 2]>> {
    let written = translator.file;
    let read = |(name, divisor): &(String, String)| {
        let place = written.rules().coordinates.iter().position(|own| own == name);
        let place = place.ok_or_else(|| Error::input(format!("`{name}` is no coordinate")))?;
        let divisor = translator.number(&written.number("the divisor", divisor)?)?;
        Ok([translator.coordinates[place].clone(), divisor])
    };
    section.divisors.iter().map(read).collect()
}

/// `written` is `file` as Lean is to have it.
fn write(
    file: &RuleFile,
    written: &RuleFile,
    sections: &[Section],
    budget: &Budget,
) -> Result<Project> {
    let mut translator = Translator::new(written);
    let is_summary = |own: &Section| matches!(own.proof, Proof::Summary(_));
    if written.rules().piles.is_some() && !sections.iter().all(is_summary) {
        return Err(uncovered("any number of piles beside a claim about a fixed number"));
    }
    let (game, mut all) = (translator.game()?, Vec::<Assertions>::new());
    for section in sections {
        let (members, mut claims) = (members(file, section, &mut translator)?, Vec::new());
        for (text, source) in &section.claims {
            let (order, condition) = translator.claim(&written.state(text)?)?;
            claims.push(StatedClaim {
                name: text.name.clone(),
                source: source.clone(),
                order,
                condition,
            });
        }
        let count = all.iter().filter(|own| own.well_defined.is_some()).count();
        let is_new = !all.iter().any(|own| own.well_defined.is_some() && own.members == members);
        let well_defined =
            (is_new && section.plays()).then(|| format!("WellDefined{}", "'".repeat(count)));
        all.push(Assertions { members, well_defined, claims });
    }
    let taken = Vec::from_iter(all.iter().filter_map(|own| own.well_defined.clone()));
    // The claims come last, so that no `def` has to give up its name.
    for claim in all.iter_mut().flat_map(|own| &mut own.claims) {
        claim.name =
            translator.globals.fresh(&claim.name, |name| !taken.iter().any(|own| own == name));
    }
    let fixed =
        written.rules().parameters.iter().map(|own| format!("\n{} = {}", own.name, own.value));
    let heading = file.rules().title.clone().unwrap_or_else(|| "A game without a title".to_owned())
        + &String::from_iter(fixed);
    let statement = statement::text(&heading, &translator, &game, &all);
    // Hints may add more of both, which the statement then lacks.
    let (functions, defs) = (statement::functions(&translator, &game, &all), translator.defs.len());

    let (mut files, mut cost) =
        (vec![("Proof/Bridge.lean".to_owned(), bridge::text(&game))], Cost::default());
    let (mut imports, mut theorems) = (String::new(), Vec::new());
    for (k, (section, assertions)) in sections.iter().zip(&all).enumerate() {
        let hints = section.solution().map(|solution| {
            let component =
                |text: &String| translator.symmetric(&written.number("the measure", text)?);
            let measure = solution.measure.iter().map(component).collect::<Result<_>>()?;
            let part = if let Proof::Part { part, .. } = section.proof { Some(part) } else { None };
            Ok::<_, Error>(Hints { solution, part, measure })
        });
        let hints = hints.transpose()?;
        let base = section.solution().map_or(Base::Radix(2), |own| own.automaton.numeration.base);
        if base.recurrence()[1] < 0 {
            return Err(uncovered(&base.to_string()));
        }
        if section.proof.numeration().is_some_and(|own| own.base != base) {
            return Err(Error::input(
                "the part and the solution of the certificate are in different bases",
            ));
        }
        let declarations = match section.proof {
            Proof::Exhaustion => exhaustion::write(file.rules(), &game, assertions, budget)?,
            Proof::Summary(hints) => {
                piles::write(&mut translator, &game, assertions, hints, defs, &functions, budget)?
            }
            _ => Writer::new(&game, assertions, base, &functions, budget)
                .dividing(&divisors(section, &mut translator)?)?
                .write(&assertions.claims, hints.as_ref())?,
        };
        cost.add(declarations.cost)?;
        let module = format!("Proof.Section{}", k + 1);
        files.extend(declarations.files(&module));
        imports += &format!("import {module}\n");
        let mut theorem = |name: &str, of: &str| {
            theorems.push((name.to_owned(), format!(" : Statement.{name} := {module}.{of}")))
        };
        assertions.well_defined.iter().for_each(|name| theorem(name, "well_defined"));
        assertions
            .claims
            .iter()
            .enumerate()
            .for_each(|(k, claim)| theorem(&claim.name, &format!("claim{k}")));
        if assertions.claims.is_empty() && hints.is_some_and(|own| own.part.is_none()) {
            // No claim has the plain name, which is reserved.
            let name = match theorems.iter().any(|own| own.0 == "solved") {
                true => translator.globals.fresh("solved", |_| true),
                false => "solved".to_owned(),
            };
            theorems.push((name, format!(" : type_of% {module}.solved := {module}.solved")));
        }
    }
    let stated = theorems.iter().map(|(name, rest)| format!("theorem Theorems.{name}{rest}\n"));
    let axioms = theorems.iter().map(|(name, _)| format!("#print axioms Theorems.{name}\n"));
    files.push((
        "Theorems.lean".to_owned(),
        format!("import Proof\n\n{}\n{}", String::from_iter(stated), String::from_iter(axioms)),
    ));
    let estimate = format!(
        "-- Lean needs about {:.0} s of one core for these, and {:.1} GB.\n",
        cost.seconds,
        cost.peak() / 1e9
    );
    files.push(("Proof.lean".to_owned(), estimate + &imports));
    files.push(("lakefile.toml".to_owned(), LAKEFILE.to_owned()));
    files.insert(0, ("Statement.lean".to_owned(), statement));
    Ok(files)
}
