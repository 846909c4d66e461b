//! A move, as it applies to one arrangement of the ascending form.

use grundy_language::{Case, Clause, Expr, Group, Part, Rules, Term};

use super::ray::Ray;

/// Above this many terms, compiling takes longer than it is likely to save.
pub(crate) const MAX_TERMS: u64 = 100_000;

#[derive(Clone)]
pub(crate) struct Site<'a> {
    /// The index of the move.
    pub family: usize,
    /// Numbers the cases of all moves; the arrangements of one case share it.
    pub case_number: usize,
    pub case: &'a Case,
    /// Coordinate `i` of the case is coordinate `source[i]` of the ascending form.
    pub source: Vec<usize>,
    pub ray: Option<Ray<'a>>,
}

impl<'a> Site<'a> {
    /// Every site of a game, or `None` if they are too many to compile.
    pub fn all(rules: &'a Rules) -> Option<Vec<Self>> {
        let places: Vec<usize> = (0..rules.dimension()).collect();
        let legal: u64 = rules.legal.iter().map(|legal| legal.condition.size()).sum();
        let cases = rules.moves.iter().enumerate();
        let cases = cases.flat_map(|(index, family)| family.cases.iter().map(move |c| (index, c)));
        let (mut sites, mut terms) = (Vec::new(), legal);
        for (case_number, (family, case)) in cases.enumerate() {
            let size = size(case) + legal * case.parts.len() as u64;
            let ray = Ray::of(case);
            let complete = rules.for_each_arrangement(case, &places, &mut |source| {
                let (source, ray) = (source.to_vec(), ray.clone());
                sites.push(Self { family, case_number, case, source, ray });
                terms += size;
                Ok(terms <= MAX_TERMS)
            });
            if !complete.ok()? {
                return None;
            }
        }
        (terms <= MAX_TERMS).then_some(sites)
    }

    /// Itself, and the arrangements that it stands for although they differ in where the `kinds` of
    /// coordinates come from.
    pub fn told_apart(&self, kinds: &[i64]) -> Vec<Self> {
        let (mut groups, mut classes, mut sites) = (Vec::new(), Vec::new(), Vec::new());
        let span = self.case.parts[0].coordinates[0].span();
        for class in &self.case.classes {
            groups.push(Group { members: class.clone(), distinct: false, span: span.clone() });
            let mut members = class.clone();
            members.sort_by_key(|&k| kinds[k]);
            classes.extend(members.chunk_by(|&a, &b| kinds[a] == kinds[b]).map(<[usize]>::to_vec));
        }
        let finer = Case { clauses: Vec::new(), parts: Vec::new(), classes };
        let listed = Rules { groups, ..Rules::default() }.for_each_arrangement(
            &finer,
            &self.source,
            &mut |source| {
                sites.push(Self { source: source.to_vec(), ..self.clone() });
                Ok(true)
            },
        );
        listed.map(|_| sites).expect("nothing is evaluated")
    }

    /// The coordinates as the case sees them.
    pub fn arrange<T: Clone>(&self, position: &[T]) -> Vec<T> {
        self.source.iter().map(|&source| position[source].clone()).collect()
    }

    /// The direction of its ray, in the coordinates of the ascending form.
    pub fn direction(&self) -> Option<Vec<i64>> {
        let (ray, mut direction) = (self.ray.as_ref()?, vec![0; self.source.len()]);
        self.source
            .iter()
            .zip(&ray.direction)
            .for_each(|(&source, &step)| direction[source] = step);
        Some(direction)
    }

    /// The coordinate of the ascending form that `value` merely copies.
    pub fn copied(&self, value: &Expr) -> Option<usize> {
        if let Term::Coord(index) = value.term() { Some(self.source[*index]) } else { None }
    }

    /// Whether the number of options can grow with the position.
    pub fn loops(&self) -> bool {
        let clauses = self.case.parts.iter().flat_map(|part| &part.clauses);
        self.case.clauses.iter().chain(clauses).any(|clause| !matches!(clause, Clause::If(_)))
    }

    /// The coordinates that are 0 in `part` whenever those in the bit set `zeros` were before.
    /// Both sets speak of ascending forms.
    pub fn zeros_after(&self, rules: &Rules, part: &Part, zeros: u64) -> u64 {
        let is_zero = |value: &Expr| match self.copied(value) {
            Some(source) => zeros >> source & 1 == 1,
            None => value.as_constant().is_some_and(|constant| constant.is_zero()),
        };
        let mut nonzero: Vec<bool> = part.coordinates.iter().map(|value| !is_zero(value)).collect();
        rules.sort(&mut nonzero);
        nonzero.iter().enumerate().map(|(index, nonzero)| u64::from(!nonzero) << index).sum()
    }
}

fn size(case: &Case) -> u64 {
    let mut terms = 0;
    for clause in case.clauses.iter().chain(case.parts.iter().flat_map(|part| &part.clauses)) {
        clause.for_each_expr(&mut |expr| terms += expr.size());
    }
    // Each coordinate is also sorted, checked and added to an index.
    let coordinates = case.parts.iter().flat_map(|part| &part.coordinates);
    terms + coordinates.map(|value| value.size() + 4).sum::<u64>()
}

/// Every way to permute, within their groups, the coordinates that are free to move.
pub(crate) fn permutations(rules: &Rules, is_free: impl Fn(&usize) -> bool) -> Vec<Vec<u64>> {
    let (mut free, mut all) = (Rules { moves: Vec::new(), ..rules.clone() }, Vec::new());
    free.groups.iter_mut().for_each(|group| group.members.retain(&is_free));
    let listed =
        free.for_all_arrangements(&Vec::from_iter(0..rules.dimension() as u64), &mut |order| {
            all.push(order.to_vec());
            Ok(true)
        });
    listed.map(|_| all).expect("nothing is evaluated")
}
