//! A condition that tells one set of rows from another, as a union of pieces.
//!
//! Pieces are found on a sample, one after the other. Each is tried on all rows outside the set,
//! and those that it wrongly takes in join the sample.

use std::sync::Arc;

use grundy_base::Result;

use crate::atoms::Atoms;
use crate::context::Context;
use crate::features::{self, Feature};
use crate::lanes::WIDTH;
use crate::piece::Sample;
use crate::rows::Row;
use crate::term::{Family, Node, Op, Term, by, coordinate, join};
use crate::union::union;
use crate::{Target, beatty, counted, digits};

/// A linear condition of this length is good enough.
const SHORT: usize = 30;

pub struct Sets<'a> {
    pub inside: &'a [Row],
    pub outside: &'a [Row],
    /// An array whose rotations keep both sets.
    pub ring: Option<Arc<Family>>,
}

#[derive(Clone)]
struct Piece {
    atoms: Vec<Term>,
    /// Whether it stands for all its rotations.
    rotated: bool,
    /// Whether it holds, for each row of the set.
    holds: Vec<bool>,
}

impl Sets<'_> {
    /// A condition that holds inside and fails outside.
    pub fn separate(&self, context: &Context, scale: usize) -> Result<Option<Term>> {
        if self.inside.is_empty() || self.outside.is_empty() {
            let op = if self.inside.is_empty() { Op::Less } else { Op::AtLeast };
            return Ok(Some(by(op, &coordinate(0), 0)));
        }
        let length = |term: &Term| context.printer.length(term);
        let linear = |context: &Context| {
            let forms = (7 * context.problem.table.bounds().len().pow(2)).min(400);
            let features = features::linear(context, forms + 50 + 25 * scale);
            self.cover(context, features, scale, context.longest)
        };
        // Plain conditions are easier to read and to prove, so another has to be much shorter.
        // But linear pieces can mimic anything on a small table: once refuted, they take turns.
        let has_turn = context.rows.counterexamples.is_multiple_of(2);
        let longest = |linear: &Option<Term>| {
            linear
                .as_ref()
                .filter(|_| has_turn)
                .map_or(context.longest, |term| length(term) * 2 / 3)
        };
        if scale > 1 {
            let other = |context: &Context| self.by_other_shapes(context, scale, context.longest);
            let [linear, other] = context.both([&linear, &other], SHORT)?;
            return Ok(other.filter(|term| length(term) <= longest(&linear)).or(linear));
        }
        match linear(context)? {
            Some(term) if length(&term) <= SHORT => Ok(Some(term)),
            linear => Ok(self.by_other_shapes(context, scale, longest(&linear))?.or(linear)),
        }
    }

    /// With binary digits and slopes, then by a count, and then with any term.
    fn by_other_shapes(
        &self,
        context: &Context,
        scale: usize,
        mut longest: usize,
    ) -> Result<Option<Term>> {
        // The rarer shapes are looked for where they can be the whole answer.
        let is_whole = self.inside.len() + self.outside.len() == context.rows.order.len();
        let is_outcome = context.problem.target == Target::Outcome;
        let length = |term: &Term| context.printer.length(term);
        if !context.spend(0)? {
            return Ok(None);
        }
        let (linear, mut named) = (features::linear(context, 50 + 15 * scale), Vec::new());
        if is_whole {
            named = digits::features(context, self.inside, self.outside)?;
        }
        let mut best = None;
        // A value has many conditions, and so less work for each.
        if is_outcome {
            named.extend(beatty::features(context, self.inside)?);
            if !named.is_empty() {
                best = self.cover(context, [&linear[..], &named].concat(), scale, longest)?;
            }
        }
        if best.as_ref().is_some_and(|term| length(term) <= SHORT) || !context.spend(0)? {
            return Ok(best);
        }
        longest = best.as_ref().map_or(longest, |term| length(term) * 2 / 3);
        if is_whole
            && let Some(count) = counted::separate(context, self.inside, self.outside, scale)?
            && length(&count) <= longest
        {
            return Ok(Some(count));
        }
        let enumerated = features::enumerated(context, self.inside, self.outside, scale)?;
        Ok(self.cover(context, [linear, enumerated, named].concat(), scale, longest)?.or(best))
    }

    fn cover(
        &self,
        context: &Context,
        features: Vec<Feature>,
        scale: usize,
        longest: usize,
    ) -> Result<Option<Term>> {
        let floor = context.work.get().saturating_sub(scale * 50_000_000);
        let rows = &context.rows;
        let mut sample =
            Sample { context, atoms: Atoms::new(context, features), blocks: Vec::new(), floor };
        let room = context.budget.memory().min(200 << 20) as usize / (16 * sample.atoms.list.len());
        let first = |rows: &[Row], blocks: usize| rows.len().min(WIDTH * blocks.min(room / 2));
        sample.add(&self.outside[..first(self.outside, 15 + scale)], false)?;
        sample.add(&self.inside[..first(self.inside, 8 + scale / 2)], true)?;
        let (mut pieces, mut open) = (Vec::<Piece>::new(), self.inside.to_vec());
        while !open.is_empty() {
            let blocks = sample.blocks.iter().filter(|block| block.inside);
            let sampled = blocks.map(|block| block.open.count_ones() as usize).sum::<usize>();
            if sampled < open.len().min(WIDTH) {
                sample.blocks.retain(|block| !block.inside);
                sample.add(&open[..first(&open, 4)], true)?;
            }
            let Some(atoms) = self.next_piece(&mut sample, scale, room)? else { return Ok(None) };
            let piece = self.with_rotations(context, atoms);
            let (term, before) = (self.term(&[&piece]), open.len());
            for block in sample.blocks.iter_mut().filter(|block| block.inside) {
                for (lane, (_, holds)) in rows.evaluate(&term, &block.rows).enumerate() {
                    block.open &= !(u64::from(holds == 1) << lane);
                }
            }
            open = rows.failing(&term, &open);
            // At this rate the pieces would be too many.
            if before - open.len() < before / 50 {
                return Ok(None);
            }
            // Progress earns more work.
            sample.floor = sample.floor.saturating_sub(scale * 12_000_000);
            pieces.push(piece);
            drop_needless(&mut pieces);
            if context.printer.length(&self.term(&Vec::from_iter(&pieces))) > longest * 3 / 2 {
                return Ok(None);
            }
        }
        self.share_atoms(context, &mut pieces, sample.atoms.conditions())?;
        if context.printer.length(&self.term(&Vec::from_iter(&pieces))) > longest {
            return Ok(None);
        }
        let pieces = Vec::from_iter(pieces.into_iter().flat_map(|p| self.as_points(context, p)));
        Ok(Some(self.term(&Vec::from_iter(&pieces))))
    }

    /// Puts one atom in the place of one in each of several pieces, where the union gets shorter
    /// for having it in common. It is one of theirs, or of the `further` ones.
    fn share_atoms(
        &self,
        context: &Context,
        pieces: &mut Vec<Piece>,
        further: Vec<Term>,
    ) -> Result<()> {
        let rows = &context.rows;
        let length = |pieces: &[Piece]| context.printer.length(&self.term(&Vec::from_iter(pieces)));
        let with = |piece: &Piece, atom: &Term| {
            let held = self.inside.iter().zip(&piece.holds).filter(|row| *row.1);
            let held = Vec::from_iter(held.map(|(&row, _)| row));
            if piece.atoms.contains(atom) || rows.evaluate(atom, &held).any(|at| at.1 != 1) {
                return None;
            }
            (0..piece.atoms.len()).rev().find_map(|place| {
                let mut new = piece.clone();
                new.atoms[place] = atom.clone();
                let term = self.term(&[&new]);
                rows.evaluate(&term, self.outside).all(|at| at.1 == 0).then_some(new)
            })
        };
        let own = pieces.iter().flat_map(|piece| piece.atoms.clone());
        for atom in Vec::from_iter(own.chain(further)) {
            context.budget.check_time()?;
            let shared = pieces.iter().map(|piece| with(piece, &atom).unwrap_or(piece.clone()));
            let shared = Vec::from_iter(shared);
            if length(&shared) < length(pieces) {
                *pieces = shared;
            }
        }
        Ok(())
    }

    /// One or two P-positions in the plane are named. A line through them would be a coincidence.
    fn as_points(&self, context: &Context, piece: Piece) -> Vec<Piece> {
        let held = self.inside.iter().zip(&piece.holds).filter(|row| *row.1);
        let points = Vec::from_iter(held.map(|(&row, _)| context.rows.position(row)).take(3));
        if context.problem.target == Target::Value || !matches!(points[..], [[_, _]] | [[_, _], _])
        {
            return vec![piece];
        }
        let named = |point: &[i32]| {
            let atoms = (0..2).map(|index| by(Op::Equal, &coordinate(index), point[index]));
            self.with_rotations(context, atoms.collect())
        };
        points.into_iter().map(named).collect()
    }

    /// The atoms of a piece that holds at no row outside.
    fn next_piece(
        &self,
        sample: &mut Sample,
        scale: usize,
        room: usize,
    ) -> Result<Option<Vec<Term>>> {
        let (context, rows) = (sample.context, &sample.context.rows);
        let blocks = sample.blocks.iter().filter(|block| block.inside);
        let mut open = Vec::from_iter(blocks.flat_map(|block| {
            let lanes = (0..block.rows.len()).filter(|lane| block.open >> lane & 1 == 1);
            lanes.map(|lane| block.rows[lane])
        }));
        // A large row with different coordinates lies in few pieces, and far from their edges.
        open.sort_by_cached_key(|&row| {
            let mut numbers = [rows.position(row), &[0]].concat();
            numbers.sort_unstable();
            numbers.dedup();
            std::cmp::Reverse((numbers.len(), rows.size(row)))
        });
        let (seeds, width) = if scale == 1 { (2, 3) } else { (3, 6) };
        let mut seeds =
            Vec::from_iter(open.iter().step_by(1 + open.len() / (2 * seeds)).take(seeds));
        while sample.has_work() && sample.blocks.len() <= room {
            let mut best = None::<(Vec<usize>, f64, &Row)>;
            let pieces = context.problem.crew.map(&seeds, &|&&seed| sample.piece(seed, width));
            for (seed, piece) in seeds.into_iter().zip(pieces) {
                if let Some((atoms, merit)) = piece?
                    && best.as_ref().is_none_or(|best| merit > best.1)
                {
                    best = Some((atoms, merit, seed));
                }
            }
            let Some((mut atoms, _, seed)) = best else { break };
            atoms.sort_by_key(|&atom| (!sample.atoms.is_equation(atom), atom));
            let atoms = Vec::from_iter(atoms.into_iter().map(|atom| sample.atoms.term(atom)));
            let Some(term) = join(Op::And, atoms.iter().cloned()) else { break };
            context.spend(10 * atoms.len() * self.outside.len())?;
            let wrong = rows.evaluate(&term, self.outside).filter(|&(_, holds)| holds != 0);
            let wrong = Vec::from_iter(wrong.map(|(row, _)| row).take(WIDTH));
            if wrong.is_empty() {
                return Ok(Some(atoms));
            }
            sample.add(&wrong, false)?;
            seeds = vec![seed];
        }
        Ok(None)
    }

    fn with_rotations(&self, context: &Context, atoms: Vec<Term>) -> Piece {
        let mut piece = Piece { atoms, rotated: false, holds: Vec::new() };
        let holds = |piece: &Piece| {
            let term = self.term(&[piece]);
            Vec::from_iter(context.rows.evaluate(&term, self.inside).map(|(_, holds)| holds == 1))
        };
        piece.holds = holds(&piece);
        if self.ring.is_some() {
            piece.rotated = true;
            let turned = holds(&piece);
            piece.rotated = turned != piece.holds;
            piece.holds = turned;
        }
        piece
    }

    fn term(&self, pieces: &[&Piece]) -> Term {
        let [plain, rotated] = [false, true].map(|rotated| {
            let pieces = pieces.iter().filter(|piece| piece.rotated == rotated);
            union(pieces.map(|piece| piece.atoms.clone()).collect())
        });
        let rotated =
            self.ring.clone().zip(rotated).map(|(ring, body)| Arc::new(Node::Rotated(ring, body)));
        join(Op::Or, plain.into_iter().chain(rotated))
            .unwrap_or_else(|| by(Op::Less, &coordinate(0), 0))
    }
}

/// Drops the pieces that the others cover.
fn drop_needless(pieces: &mut Vec<Piece>) {
    for index in (0..pieces.len()).rev() {
        let elsewhere =
            |row: usize| pieces.iter().enumerate().any(|(k, p)| k != index && p.holds[row]);
        if pieces[index].holds.iter().enumerate().all(|(row, &holds)| !holds || elsewhere(row)) {
            pieces.remove(index);
        }
    }
}

/// An array that can be rotated without changing any value of a sample.
pub fn ring(context: &Context) -> Option<Arc<Family>> {
    let (rows, problem) = (&context.rows, context.problem);
    let groups = &problem.file.rules().groups;
    let is_ring = |family: &&Arc<Family>| {
        let keeps_value = |&row: &Row| {
            let position = rows.tuple(row);
            let mut turned = position.clone();
            turned[family.members[0]..][..family.members.len()].rotate_left(1);
            problem.table.get(&position) == problem.table.get(&turned)
        };
        family.array.is_some()
            && family.members.len() > 2
            && !groups.iter().flat_map(|group| &group.members).any(|m| family.members.contains(m))
            && rows.order.iter().take(2000).all(keeps_value)
    };
    context.grammar.families.iter().find(is_ring).cloned()
}
