//! A proof by exhaustion: Lean's kernel tries every position. `Checker/Finite.lean` has the argument.
//!
//! Where a formula does not depend on the order of two coordinates, it is tried for one order only.

mod decide;
mod table;

use grundy_base::{Budget, Result};
use grundy_language::{Compare, Rules};
use grundy_search::exact;

use crate::bridge::{conjunct, variables};
use crate::cost::Cost;
use crate::modules::Declarations;
use crate::print::{arguments, binders, listed, tuple};
use crate::statement::{Assertions, Constructor, Game, StatedClaim, uncovered};
use crate::term::{Def, Head, Sort, Term};
use decide::{agreement, test};
use table::Table;

/// A claim is tried on so many tuples rather than shown not to depend on their order.
const FEW_TUPLES: f64 = 3000.0;

/// Shows that two terms differ only in the order of operands. One pass can leave some out of order.
const REARRANGE: &str = "ac_nf; (try ac_nf); (try ac_nf); done";

struct Writer<'a> {
    rules: &'a Rules,
    /// With the values of the parameters, and names of our own.
    game: Game,
    /// Each coordinate of a position stays below its end, in any arrangement.
    ends: Vec<u64>,
    /// The values of the parameters and the coordinates, as arguments.
    t: String,
    x: String,
    written: Declarations,
}

/// The declarations `well_defined`, and `claim0`, `claim1` and so on.
pub fn write(
    rules: &Rules,
    stated: &Game,
    assertions: &Assertions,
    budget: &Budget,
) -> Result<Declarations> {
    let ends = table::ends(rules)?;
    let game = stated.instance(&assertions.members.parameters, &variables("x", ends.len()));
    let (t, x) = (arguments(&game.parameters), arguments(&game.coordinates));
    let mut writer = Writer { rules, game, ends, t, x, written: Declarations::default() };
    // Before any search, so that what is far too large is refused at once.
    let tuples = writer.tuples(&writer.all_swaps());
    Cost::default().add(cost(tuples * size(&writer.game.legal.body, writer.most())))?;
    let positions = writer.positions(budget)?;
    let count = positions.len() as f64;
    let moves = Vec::from_iter(writer.game.moves.iter().map(|own| writer.falling(own)));
    let mut falling = Cost::default();
    for (formula, swaps) in &moves {
        falling.add(writer.cost(formula, swaps, count))?;
    }
    let table = Table::new(rules, &writer.ends, &positions, budget)?;
    writer.written.data = table.text(&writer.game.coordinates);
    writer.legal()?;
    writer.falls(&moves, count)?;
    writer.fills(count, table.values)?;
    writer.conclude();
    let [old, new] =
        [stated, &writer.game].map(|game| [&game.parameters[..], &game.coordinates].concat());
    let instance = |term: &Term| term.unfolded().substituted(&old, &new).unfolded();
    for (k, StatedClaim { name, order, condition, .. }) in assertions.claims.iter().enumerate() {
        let order = Vec::from_iter(order.iter().map(instance));
        let written = writer.claim(k, name, &order, &instance(condition), count);
        written.map_err(|error| error.hint(format!("this is for the claim `{name}`")))?;
    }
    let mut written = writer.written;
    written.cost.add_text(written.data.len() + written.text.len())?;
    Ok(written)
}

/// Of one theorem, in which the kernel evaluates so many nodes.
fn cost(nodes: f64) -> Cost {
    Cost { seconds: nodes * 7e-6, bytes: nodes * 4e2 }
}

/// The use of something that Lean has a definition of.
fn call(name: &str, sort: Sort, parts: &[Term]) -> Term {
    Def::new(name, &[], Term::var(name, sort)).call(parts)
}

fn legal(position: &[Term]) -> Term {
    call("legal", Sort::Prop, position)
}

fn all_legal(parts: &[Vec<Term>]) -> Term {
    Term::all(parts.iter().map(|part| legal(part)))
}

fn entry(position: &[Term]) -> Term {
    call("entry", Sort::Nat, position)
}

fn entries(parts: &[Vec<Term>]) -> Term {
    let none = call("List.nil", Sort::Nat, &[]);
    parts.iter().rfold(none, |rest, part| call("List.cons", Sort::Nat, &[entry(part), rest]))
}

/// About the number of nodes that are evaluated, if a binder takes up to `most` values. One
/// inside another mostly takes fewer.
fn size(term: &Term, most: f64) -> f64 {
    let inside = |most| term.parts().iter().map(|part| size(part, most)).sum::<f64>();
    1.0 + if term.binds() { inside(0.75 * most) * (1.0 + most / 2.0) } else { inside(most) }
}

/// Those of `a ∧ b ∧ c`.
fn conjuncts(mut formula: &Term) -> Vec<&Term> {
    let mut all = Vec::new();
    while let (Head::And, [first, rest]) = (formula.head(), formula.parts()) {
        all.push(first);
        formula = rest;
    }
    all.push(formula);
    all
}

impl Writer<'_> {
    fn all_swaps(&self) -> Vec<usize> {
        Vec::from_iter(0..self.game.swaps.len())
    }

    fn most(&self) -> f64 {
        self.ends.iter().copied().max().unwrap_or_default() as f64
    }

    fn is_distinct(&self, swap: usize) -> bool {
        self.rules
            .groups
            .iter()
            .any(|own| own.distinct && own.members.contains(&self.game.swaps[swap][0]))
    }

    /// The one of some swaps that puts this coordinate before another.
    fn before(&self, coordinate: usize, swaps: &[usize]) -> Option<usize> {
        swaps.iter().copied().find(|&swap| self.game.swaps[swap][0] == coordinate)
    }

    fn swapped(&self, tuple: &[Term], swap: usize) -> Vec<Term> {
        let mut tuple = tuple.to_vec();
        tuple.swap(self.game.swaps[swap][0], self.game.swaps[swap][1]);
        tuple
    }

    /// A term with its binders named as they are after any substitution, and the same after a swap.
    fn with_swap(&self, term: &Term, swap: usize) -> [Term; 2] {
        let here = &self.game.coordinates;
        [here, &self.swapped(here, swap)].map(|new| term.substituted(here, new))
    }

    fn ascends(&self, swap: usize) -> Term {
        let [a, b] = self.game.swaps[swap].map(|k| &self.game.coordinates[k]);
        a.compare(Compare::LessEq, b)
    }

    /// The number of tuples that are tried, if these pairs ascend.
    fn tuples(&self, swaps: &[usize]) -> f64 {
        let mut lengths = vec![1.0; self.ends.len()];
        let mut count = 1.0;
        for k in (0..self.ends.len()).rev() {
            let mut choices = self.ends[k] as f64;
            if let Some(swap) = self.before(k, swaps) {
                let later = lengths[self.game.swaps[swap][1]];
                lengths[k] += later;
                choices = (choices + if self.is_distinct(swap) { -later } else { later }).max(0.0);
            }
            count *= choices / lengths[k];
        }
        count
    }

    /// Of trying a formula on all positions in which these pairs ascend.
    fn cost(&self, formula: &Term, swaps: &[usize], positions: f64) -> Cost {
        let (tuples, most) = (self.tuples(swaps), self.most());
        let share = positions / self.tuples(&self.all_swaps()).max(1.0);
        // The kernel remembers what it has evaluated.
        let times = if formula.free().is_empty() { 1.0 } else { tuples * share };
        cost(tuples * size(&self.game.legal.body, most) + times * size(formula, most))
    }

    /// In ascending form.
    fn positions(&self, budget: &Budget) -> Result<Vec<Vec<u64>>> {
        let (mut tuples, swaps) = (vec![vec![0; self.ends.len()]], self.all_swaps());
        for k in (0..self.ends.len()).rev() {
            budget.check_time()?;
            let extend = |tuple: &Vec<u64>| {
                let end = self.before(k, &swaps).map_or(self.ends[k], |swap| {
                    tuple[self.game.swaps[swap][1]] + u64::from(!self.is_distinct(swap))
                });
                Vec::from_iter((0..end).map(|x| [&tuple[..k], &[x], &tuple[k + 1..]].concat()))
            };
            tuples = tuples.iter().flat_map(extend).collect();
        }
        let mut positions = Vec::new();
        for tuple in tuples {
            if self.rules.admit(&mut exact(&tuple), budget)? {
                positions.push(tuple);
            }
        }
        Ok(positions)
    }

    /// The definitions of `legal`, `entry` and `grundy`, and what follows from them alone.
    fn legal(&mut self) -> Result<()> {
        let Self { t, x, game, .. } = &*self;
        let (here, body) = (&game.coordinates, &game.legal.body);
        let (bound, position) = (binders(here), tuple(here));
        let data = format!(
            "def legal{bound} : Prop := Statement.Legal{t} {position}
@[instance_reducible] def legal.test{bound} : Decidable (legal{x}) := {}
def entry{bound} : Nat := table.get (key{x})
def entryAt (p : Position) : Nat := Statement.Position.rec (motive := fun _ => Nat) entry p
def grundy (p : Position) : Nat := valueOf (entryAt p)\n",
            test(body)?
        );
        let mut text = format!("theorem legal_says{bound} (l : legal{x}) : {body} := l\n");
        let all = conjuncts(body);
        let own = |k: usize| conjunct(&format!("(legal_says{x} l)"), k, all.len());
        let find = |term: &Term| all.iter().position(|own| *own == term).map(own);
        // `omega` would try both ways in which each pair of coordinates can differ.
        let is_pair = |own: &Term| {
            *own.head() == Head::Compare(Compare::NotEqual) && own.parts().iter().all(Term::is_var)
        };
        let known: String = (0..all.len())
            .filter(|&k| !is_pair(all[k]))
            .map(|k| format!("have := {}; ", own(k)))
            .collect();
        for (k, end) in self.ends.iter().enumerate() {
            text += &format!(
                "theorem end{k}{bound} (l : legal{x}) : x{k} < {end} := by {known}first | omega | grind\n"
            );
        }
        for (swap, &[a, b]) in game.swaps.iter().enumerate() {
            let y = arguments(&self.swapped(here, swap));
            let proof = |k: usize| {
                let [_, new] = self.with_swap(all[k], swap);
                let turned = || {
                    is_pair(&new)
                        .then(|| find(&new.parts()[1].with(new.head().clone(), &new.parts()[0])))?
                };
                find(&new).or_else(|| Some(format!("Ne.symm {}", turned()?))).unwrap_or_else(|| {
                    format!("(show {new} by first | (refine cast ?_ {}; {REARRANGE}) | ({known}first | omega | grind))", own(k))
                })
            };
            let proofs = if all.len() == 1 {
                proof(0)
            } else {
                format!("⟨{}⟩", listed((0..all.len()).map(proof)))
            };
            text += &format!(
                "theorem legal_swap{swap}{bound} (l : legal{x}) : legal{y} :=\n  {proofs}
theorem entry_swap{swap}{bound} : entry{y} = entry{x} :=\n  congrArg table.get (by simp only [key, Nat.add_eq]; omega)\n"
            );
            let less = match find(&here[a].compare(Compare::NotEqual, &here[b])) {
                Some(differ) if self.is_distinct(swap) => {
                    format!("x{a} < x{b} := Nat.lt_of_le_of_ne o {differ}")
                }
                _ if self.is_distinct(swap) => {
                    return Err(uncovered("these `distinct` coordinates"));
                }
                _ => format!("x{a} < Nat.succ x{b} := Nat.lt_succ_of_le o"),
            };
            text += &format!(
                "theorem before{swap}{bound} (l : legal{x}) (o : {}) : {less}\n",
                self.ascends(swap)
            );
        }
        self.written.data += &data;
        self.written.text += &text;
        Ok(())
    }

    /// Has the kernel try a formula on all positions in which some pairs ascend. Returns its
    /// proof from `l`, that the coordinates are legal, and `o0`, `o1` and so on for the pairs.
    fn try_all(
        &mut self,
        name: &str,
        formula: &Term,
        swaps: &[usize],
        cost: Cost,
    ) -> Result<String> {
        let (x, bound) = (&self.x, binders(&self.game.coordinates));
        let (mut loops, mut proof) = (String::new(), format!("{name}_tried"));
        for k in (0..self.ends.len()).rev() {
            let (end, less) = match self.before(k, swaps) {
                Some(swap) => {
                    let next = if self.is_distinct(swap) { "" } else { "Nat.succ " };
                    (
                        format!("({next}x{})", self.game.swaps[swap][1]),
                        format!("before{swap}{x} l o{swap}"),
                    )
                }
                None => (self.ends[k].to_string(), format!("end{k}{x} l")),
            };
            loops += &format!("below {end} fun x{k} => ");
            proof = format!("(below_at {proof} x{k} ({less}))");
        }
        let text = format!(
            "@[instance_reducible] def {name}_test{bound} : Decidable (legal{x} → {}) :=\n  tryImplies (legal.test{x}) {}
theorem {name}_tried : ({loops}@decide _ ({name}_test{x})) = true := by decide +kernel\n",
            formula.within(26),
            test(formula)?
        );
        self.written.add_check(text, cost)?;
        Ok(format!("(@of_decide_eq_true _ ({name}_test{x}) {proof} l)"))
    }

    /// Proves a goal for all positions. `sorted` proves it where some pairs ascend, and `back`
    /// proves it from `own`, the goal after a swap.
    fn sorting(
        &mut self,
        name: &str,
        goal: &str,
        swaps: &[usize],
        sorted: &str,
        back: &dyn Fn(&Self, usize) -> String,
    ) {
        let (x, here) = (&self.x, &self.game.coordinates);
        let weights = here.iter().zip((1..=here.len()).rev()).map(|(x, k)| format!("{k} * {x}"));
        let disorder = Vec::from_iter(weights).join(" + ");
        let mut text = format!("theorem {name}{} (l : legal{x}) : {goal} :=\n", binders(here));
        if swaps.is_empty() {
            text += &format!("  {sorted}\n");
        } else {
            text += &format!(
                "  Nat.strongRecOn (motive := fun n => ∀{x} : Nat, {disorder} = n → legal{x} → ({goal})) _ (fun n ih{x} e l =>\n"
            );
            for &swap in swaps {
                text += &format!("    if o{swap} : {} then\n", self.ascends(swap));
            }
            text += &format!("    {sorted}\n");
            for &swap in swaps.iter().rev() {
                let y = arguments(&self.swapped(here, swap));
                text += &format!(
                    "    else (have own := (fun less => ih _ less{y} rfl (legal_swap{swap}{x} l)) (by omega); {})\n",
                    back(self, swap)
                );
            }
            text += &format!("    ){x} rfl l\n");
        }
        self.written.text += &text;
    }

    /// Says that the moves of one case lower the rank and change the value. With the swaps that
    /// only rearrange what such a move leaves.
    fn falling(&self, own: &Constructor) -> (Term, Vec<usize>) {
        let falls =
            call("Falls", Sort::Prop, &[entry(&self.game.coordinates), entries(&own.parts)]);
        let is_free = |&swap: &usize| {
            own.conditions
                .iter()
                .all(|own| matches!(self.with_swap(own, swap), [old, new] if old == new))
                && own.parts.iter().all(|part| self.is_rearranged(part, swap).is_some())
        };
        let formula =
            falls.or(&all_legal(&own.parts).negated()).for_all(&own.vars, &own.conditions);
        (formula, self.all_swaps().into_iter().filter(is_free).collect())
    }

    /// Whether a swap changes the order of a part or leaves it alone, if it does one of these.
    fn is_rearranged(&self, part: &[Term], swap: usize) -> Option<bool> {
        let (old, new): (Vec<_>, Vec<_>) =
            part.iter().map(|own| <(_, _)>::from(self.with_swap(own, swap))).unzip();
        if old == new { Some(false) } else { (self.swapped(&old, swap) == new).then_some(true) }
    }

    fn falls(&mut self, moves: &[(Term, Vec<usize>)], positions: f64) -> Result<()> {
        let mut cases = Vec::new();
        for (k, (own, (formula, swaps))) in self.game.moves.clone().iter().zip(moves).enumerate() {
            let name = format!("falls{k}");
            let given = arguments(&own.vars) + &arguments(&variables("h", own.conditions.len()));
            let over = if given.is_empty() { String::new() } else { format!("fun{given} => ") };
            let sorted =
                self.try_all(&name, formula, swaps, self.cost(formula, swaps, positions))?;
            self.sorting(&name, &formula.to_string(), swaps, &sorted, &|this, swap| {
                let (mut same, mut legal) = ("rfl".to_owned(), Vec::new());
                for (k, part) in own.parts.iter().enumerate().rev() {
                    let (q, own) = (arguments(part), conjunct("all", k, own.parts.len()));
                    let (e, l) = match this.is_rearranged(part, swap) {
                        Some(true) => (format!("entry_swap{swap}{q}"), format!("legal_swap{swap}{q} {own}")),
                        _ => (format!("Eq.refl (entry{q})"), own),
                    };
                    same = format!("(congr (congrArg List.cons ({e})) {same})");
                    legal.insert(0, l);
                }
                let legal = if legal.len() == 1 { legal.remove(0) } else { format!("⟨{}⟩", listed(legal)) };
                format!("{over}(own{given}).imp (cast (congr (congrArg Falls (entry_swap{swap}{})) {same})) fun no all => no ({legal})", this.x)
            });
            cases.push(format!(
                "({over}({name}{} l{given}).elim (fun h _ => h) fun no all => absurd all no)",
                self.x
            ));
        }
        let Self { t, x, game, .. } = &*self;
        let cases = cases.into_iter().rev().reduce(|rest, own| format!("⟨{own}, {rest}⟩"));
        self.written.text += &format!(
            "theorem falls{} (l : legal{x}) : ∀ qs, (game{t}).move {} qs → Every (game{t}).legal qs → Falls (entry{x}) (qs.map entryAt) :=
  every_move{t}{x} _ {}\n",
            binders(&game.coordinates),
            tuple(&game.coordinates),
            cases.as_deref().unwrap_or("trivial")
        );
        Ok(())
    }

    /// That every smaller value belongs to some option.
    fn fills(&mut self, positions: f64, values: f64) -> Result<()> {
        let (here, v, zero) =
            (entry(&self.game.coordinates), Term::var("v", Sort::Nat), Term::number(0));
        let [value, rank] =
            ["valueOf", "rankOf"].map(|name| call(name, Sort::Nat, std::slice::from_ref(&here)));
        let reaches = self.game.some_move(&|parts| {
            call("valueOfAll", Sort::Nat, &[entries(parts)]).equals(&v).and(&all_legal(parts))
        });
        // A search ends halfway, on average.
        let cost = cost(
            values * size(&reaches, self.most()) / 2.0
                + positions * size(&self.game.legal.body, self.most()),
        );
        let (t, x, position) = (self.t.clone(), self.x.clone(), tuple(&self.game.coordinates));
        let reached = format!(
            "some_move{t}{x} (fun qs => valueOfAll (qs.map entryAt) = v ∧ Every (game{t}).legal qs)"
        );
        let smaller = |formula: Term| {
            formula.for_all(std::slice::from_ref(&v), &[v.compare(Compare::Less, &value)])
        };
        let (formula, proof) = match self.game.is_misere {
            false => (
                smaller(reaches),
                format!(
                    "⟨fun v less => Or.inl ({reached} (h v less)), fun misere => nomatch misere⟩"
                ),
            ),
            true => (
                smaller(v.equals(&zero).and(&rank.equals(&zero)).or(&reaches))
                    .and(&self.game.some_move(&all_legal).for_all(&[], &[value.equals(&zero)])),
                format!(
                    "⟨fun v less => (h.1 v less).symm.imp ({reached}) fun ended => ⟨rfl, ended⟩, \
                     fun _ zero => some_move{t}{x} (Every (game{t}).legal) (h.2 zero)⟩"
                ),
            ),
        };
        let swaps = self.all_swaps();
        let (refl, trans) = match swaps.is_empty() {
            true => ("rfl", "first.trans second".to_owned()),
            false => {
                let cases: String = swaps
                    .iter()
                    .map(|k| {
                        format!("\n  | swap{0} _ ih => exact Statement.Same.swap{0} ih", k + 1)
                    })
                    .collect();
                (
                    "Statement.Same.refl",
                    format!("by\n  induction second with\n  | refl => exact first{cases}"),
                )
            }
        };
        self.written.text += &format!(
            "theorem same_trans (p q r : Position) (first : (game{t}).same p q) (second : (game{t}).same q r) : (game{t}).same p r := {trans}\n"
        );
        let tried = self.try_all("fills", &formula, &swaps, cost)?;
        self.sorting(
            "fills",
            &format!("∃ r, (game{t}).same {position} r ∧ (game{t}).Fills entryAt r"),
            &swaps,
            &format!("(have h := {tried}; ⟨{position}, {refl}, {proof}⟩)"),
            &|_, swap| {
                format!(
                    "own.imp fun _ h => ⟨same_trans _ _ _ (Statement.Same.swap{} {refl}) h.1, h.2⟩",
                    swap + 1
                )
            },
        );
        Ok(())
    }

    /// That play ends, and that the table has the values.
    fn conclude(&mut self) {
        let (t, x, position) = (&self.t, &self.x, tuple(&self.game.coordinates));
        let each = |proof: &dyn Fn(usize) -> String| {
            let proofs = self.all_swaps().into_iter().rev().map(proof);
            proofs
                .reduce(|rest, own| format!("⟨{own}, {rest}⟩"))
                .unwrap_or_else(|| "trivial".to_owned())
        };
        self.written.text += &format!(
            "theorem exhausted : WellFounded (game{t}).Follows ∧ (game{t}).IsGrundy grundy :=
  Game.exhausted (G := game{t}) entryAt same_trans (respects{t} _ fun{x} => {})
    (fun n => respects{t} _ fun{x} => {})
    (fun {position} => falls{x}) fun {position} => fills{x}
theorem well_defined : Statement.PlayEnds{t} ∧ Statement.HasOneGrundy{t} :=
  Proof.well_defined{t} exhausted.1 ⟨grundy, exhausted.2⟩
theorem agrees (g : Position → Nat) (h : Statement.IsGrundy{t} g) {{p q : Position}} (e : p = q) (l : Statement.Legal{t} q) : g p = grundy q :=
  e ▸ Game.unique exhausted.1 ((grundy_iff{t} g).mpr h) exhausted.2 q l\n",
            each(&|swap| format!("legal_swap{swap}{x}")),
            each(&|swap| format!("(entry_swap{swap}{x}).trans")),
        );
    }

    fn claim(
        &mut self,
        k: usize,
        name: &str,
        order: &[Term],
        condition: &Term,
        positions: f64,
    ) -> Result<()> {
        let (ordered, mut free): (Vec<_>, Vec<_>) =
            self.all_swaps().into_iter().partition(|&swap| order.contains(&self.ascends(swap)));
        if self.tuples(&ordered) <= FEW_TUPLES {
            free.clear();
        }
        let (swaps, agreement) =
            ([&ordered[..], &free].concat(), agreement(condition, "both.1", &legal));
        let both = agreement.condition.and(condition);
        let (x, holds) = (self.x.clone(), format!("holds{k}"));
        let given: String = ordered.iter().map(|swap| format!(" o{swap}")).collect();
        let over = if given.is_empty() { String::new() } else { format!("fun{given} => ") };
        let tried = self.try_all(&holds, &both, &swaps, self.cost(&both, &swaps, positions))?;
        self.sorting(&holds, &both.for_all(&[], order).to_string(), &free, &format!("({over}{tried})"), &|this, swap| {
            let y = this.swapped(&this.game.coordinates, swap);
            format!(
                "{over}by have own := own{given}; have e : grundy {} = grundy {} := congrArg valueOf (entry_swap{swap}{x}); \
                 have := legal_swap{swap}{x} l; (try simp only [e, eq_true this, eq_true l] at own ⊢); first | with_reducible exact own | (refine cast ?_ own; {REARRANGE}) | grind",
                tuple(&y),
                tuple(&this.game.coordinates)
            )
        });
        let proof = format!("have both := {holds}{x} l{given}");
        self.written.text += &match condition.asks() {
            true => format!(
                "theorem claim{k} : Statement.{name} := fun g h{x} l{given} =>\n  {proof}\n  have agree {{p q}} := @agrees g h p q\n  {}.mpr both.2\n",
                agreement.proof
            ),
            false => format!(
                "theorem claim{k} : Statement.{name} := fun{x} l{given} =>\n  {proof}\n  both.2\n"
            ),
        };
        Ok(())
    }
}
