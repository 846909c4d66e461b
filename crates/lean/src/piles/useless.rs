//! That some move exists, although nobody can say on which piles.

use grundy_base::Result;

use super::invariant::invariant;
use super::summary::{pile, value, verbatim};
use super::{Writer, hypotheses, position};
use crate::bridge::variables;
use crate::print::{arguments, binders};
use crate::statement::listing;
use crate::term::Term;

/// `⟨a, ⟨b, last⟩⟩`.
fn nested(proofs: impl IntoIterator<Item = String>) -> String {
    let last_first = Vec::from_iter(proofs).into_iter().rev();
    last_first
        .reduce(|rest, own| format!("⟨{own}, {rest}⟩"))
        .unwrap_or_else(|| "trivial".to_owned())
}

impl Writer<'_> {
    /// An invariant that holds of `r` if all piles of the rest meet `admitted`, and the proof of that
    /// for the list `rest`. `why` proves it of `q`, given `split : rest.Perm (q :: others)`.
    pub fn closure(
        &mut self,
        name: &str,
        context: &[Term],
        admitted: &Term,
        why: &str,
    ) -> Result<(Term, String)> {
        let some = variables("some", self.game.known);
        let holds =
            invariant(&mut self.replay, &self.game.summary, &some, admitted, self.widening)?;
        let start = holds.substituted(&some, &vec![Term::number(0); some.len()]);
        let stays = holds.substituted(&some, &self.game.summary.with(&[pile()], &some));
        let stays = stays
            .for_all(&some, std::slice::from_ref(&holds))
            .for_all(&[pile()], std::slice::from_ref(admitted));
        let meaning = "their invariant lasts";
        let start = self.prove(&format!("{name}_start"), meaning, &start.for_all(context, &[]))?;
        let step = self.prove(&format!("{name}_step"), meaning, &stays.for_all(context, &[]))?;
        let [rest, listed] = ["rest", "some"].map(|list| self.game.summary.of_list(list));
        let given = arguments(&Vec::from_iter(
            context.iter().map(|own| own.substituted(&self.game.r, &rest)),
        ));
        let proof = format!(
            "Piles.each_pile (fun some => {}) rest ({start}{given})\n    fun q others split some => {step}{given} q {why}{}",
            holds.substituted(
                &[&self.game.r[..], &some].concat(),
                &[&rest[..], &listed[..some.len()]].concat()
            ),
            arguments(&listed[..some.len()])
        );
        Ok((holds.substituted(&some, &self.game.r[..some.len()]), proof))
    }

    /// Proves that a state which meets `owed` has a move to one that meets `will_do`, for any [`value`].
    ///
    /// Suppose not. Then no move on the touched piles will do, and each pile of the rest is useless
    /// beside them: touching it as well fails too. So the rest is in the invariant of useless piles.
    pub fn demand(
        &mut self,
        name: &str,
        meaning: &str,
        owed: &Term,
        will_do: &Term,
    ) -> Result<String> {
        let most = self.game.cases.iter().map(|own| own.touched).max().unwrap_or(0);
        let (members, ys) = (self.members(), arguments(&self.game.y));
        let (mut fails, mut steps) = (Term::truth(true), String::new());
        for touched in (0..=most).rev() {
            let (p, rest) = (variables("p", touched), self.game.summary.of_list("rest"));
            let mut facts = vec![
                (self.occurs.clone(), format!("occurs{members} rest")),
                (
                    owed.substituted(&self.game.state, &self.game.before(touched)),
                    format!(
                        "(piles{members}).respects (fun s => {}) _ _ (.perm perm) owed",
                        self.at(owed, "s")
                    ),
                ),
            ];
            for (k, own) in
                self.game.cases.iter().enumerate().filter(|own| own.1.touched == touched)
            {
                let none = will_do
                    .substituted(&self.game.state, &self.game.after(own))
                    .negated()
                    .for_all(&own.vars, &own.conditions);
                let given = arguments(&own.vars) + &hypotheses("h", own.conditions.len());
                let function =
                    if given.is_empty() { String::new() } else { format!("fun{given} => ") };
                let mut orders = vec![(p.clone(), "perm")];
                orders.extend(
                    (touched == 2)
                        .then(|| (vec![p[1].clone(), p[0].clone()], "(perm.trans (.swap ..))")),
                );
                facts.extend(orders.into_iter().map(|(order, perm)| {
                    let made = format!("move{k}{members}{ys}{} rest{given}", arguments(&order));
                    (
                        none.substituted(&p, &order),
                        format!("{function}lacks _ _ (.perm {perm}) ({made})"),
                    )
                }));
            }
            let context = [&self.game.y[..], &[value()], &p, &self.game.r].concat();
            if touched < most {
                let others = variables("others", self.game.known);
                let sums = self.game.r.iter().zip(self.game.summary.with(&[pile()], &others));
                let (old, new) = (
                    [&variables("p", touched + 1)[touched..], &self.game.r[..self.game.known]]
                        .concat(),
                    [&[pile()], &others[..]].concat(),
                );
                let useless = fails
                    .substituted(&old, &new)
                    .for_some(&others, &Vec::from_iter(sums.map(|(own, sum)| own.equals(&sum))));
                let useless = self.define(&format!("{name}_useless{touched}"), useless);
                let witnesses = self
                    .game
                    .summary
                    .of_list("others")
                    .into_iter()
                    .take(self.game.known)
                    .map(|own| own.to_string());
                let sums = vec!["Piles.fold_perm split".to_owned(); self.game.known];
                let deeper = format!(
                    "fails{}{} q others (perm.trans (split{}))",
                    touched + 1,
                    arguments(&p),
                    " |>.cons _".repeat(touched)
                );
                let why = format!("({})", nested(witnesses.chain(sums).chain([deeper])));
                facts.push(self.closure(
                    &format!("{name}_beside{touched}"),
                    &context,
                    &useless,
                    &why,
                )?);
            }
            let (formulas, proofs): (Vec<_>, Vec<_>) = facts.into_iter().unzip();
            fails = self.define(&format!("{name}_fails{touched}"), Term::all(formulas));
            steps += &format!(
                "\n  have fails{touched}{} (rest : List Nat) (perm : List.Perm all ({})) : {} :=\n    {}",
                binders(&p),
                listing(&[&p[..], &[verbatim("rest")]].concat()).expect("it has the rest"),
                fails.substituted(&self.game.r, &rest),
                nested(proofs)
            );
        }
        let never =
            fails.negated().for_all(&[&self.game.y[..], &[value()], &self.game.r].concat(), &[]);
        let never = self.prove(&format!("{name}_never_fails"), meaning, &never)?;
        let statement = format!(
            "∀ (p : Position) (v : Nat), {} → ¬ (piles{members}).Lacks p fun s => {}",
            self.at(owed, &self.state_of("p")).within(26),
            self.at(will_do, "s")
        );
        let proof = format!(
            "fun {} v owed lacks =>{steps}\n  {never}{ys} v{} (fails0 all (.refl _))",
            position(&self.game.y, &[], "all"),
            arguments(&self.game.summary.of_list("all"))
        );
        Ok(self.declare("theorem", name, &statement, &proof))
    }
}
