import Checker.Game

/-! Any number of piles. A position is known by its *state*: its other coordinates, and some folds of its piles. -/

namespace Checker
namespace Piles

/-- `least` takes 0 for no number at all. -/
inductive Op | sum | xor | max | least

@[reducible] def Op.apply : Op → Nat → Nat → Nat
  | sum, a, b => a + b
  | xor, a, b => a ^^^ b
  | max, a, b => Max.max a b
  | least, a, b => if a = 0 then b else if b = 0 then a else min a b

/-- `share` is what one pile puts in. -/
def fold (op : Op) (share : Nat → Nat) : List Nat → Nat
  | [] => 0
  | p :: rest => op.apply (share p) (fold op share rest)

section
variable {op : Op} {share f : Nat → Nat} {l m : List Nat}

theorem fold_perm (h : l.Perm m) : fold op share l = fold op share m := by
  induction h with
  | nil => rfl
  | cons _ _ ih => simp only [fold, ih]
  | swap => cases op <;> simp only [fold, Op.apply] <;> first | ac_rfl | grind
  | trans _ _ a b => exact a.trans b

theorem fold_map : fold op share (l.map f) = fold op (fun p => share (f p)) l := by
  induction l <;> simp [fold, *]

theorem fold_filter {test : Nat → Bool} :
    fold op share (l.filter test) = fold op (fun p => if test p then share p else 0) l := by
  induction l with
  | nil => rfl
  | cons p l ih => cases h : test p <;> cases op <;> simp [fold, Op.apply, h, ih]

theorem length_eq : l.length = fold .sum (fun _ => 1) l := by
  induction l <;> simp [fold, Op.apply, Nat.add_comm, *]

theorem sum_eq : l.sum = fold .sum (fun p => p) l := by
  induction l <;> simp [fold, Op.apply, *]

theorem xor_eq : l.foldr (· ^^^ ·) 0 = fold .xor (fun p => p) l := by
  induction l <;> simp [fold, Op.apply, *]

theorem max_eq : l.max?.getD 0 = fold .max (fun p => p) l := by
  induction l with
  | nil => rfl
  | cons p l ih => rw [List.max?_cons, fold, ← ih]; cases l.max? <;> simp [Op.apply]

theorem min_eq : l.min?.getD 0 = fold .least (fun p => p + 1) l - 1 := by
  have : fold .least (fun p => p + 1) l = l.min?.elim 0 (· + 1) := by
    induction l with
    | nil => rfl
    | cons p l ih => rw [List.min?_cons, fold, ih]; cases l.min? <;> simp [Op.apply]
  rw [this]; cases l.min? <;> rfl

theorem all_iff {test : Nat → Prop} [DecidablePred test] :
    (∀ p ∈ l, test p) ↔ fold .max (fun p => if test p then 0 else 1) l = 0 := by
  induction l <;> simp [fold, Op.apply, *]

theorem any_iff {test : Nat → Prop} [DecidablePred test] :
    (∃ p ∈ l, test p) ↔ fold .max (fun p => if test p then 1 else 0) l ≠ 0 := by
  induction l with
  | nil => simp [fold]
  | cons p l ih => by_cases h : test p <;> simp [fold, Op.apply, h, ih]

end

/-- Shows that two terms are equal, once the list operations of a statement are written as folds. -/
macro "folds" "[" more:term,* "]" : tactic => `(tactic|
  (try set_option simprocs false in simp only [fold_map, fold_filter, length_eq, sum_eq, xor_eq, max_eq, min_eq,
    all_iff, any_iff, decide_eq_true_eq, $[$more:term],*]) <;> exact rfl)

/-- An invariant that survives each of the piles, beside the others, holds of them all. -/
theorem each_pile (invariant : List Nat → Prop) (l : List Nat) (start : invariant [])
    (step : ∀ p others, l.Perm (p :: others) → ∀ some, invariant some → invariant (p :: some)) : invariant l := by
  suffices ∀ some : List Nat, (∀ p ∈ some, p ∈ l) → invariant some from this l fun _ => id
  intro some
  induction some with
  | nil => exact fun _ => start
  | cons p some ih =>
    rw [List.forall_mem_cons]
    exact fun h => step p _ (List.perm_cons_erase h.1) some (ih h.2)

/-- A function is bounded on the lists of bounded length and sum. -/
theorem bounded_lists (f : List Nat → Nat) (most : Nat) :
    ∀ length, ∃ bound, ∀ xs : List Nat, xs.length < length → xs.sum ≤ most → f xs ≤ bound
  | 0 => ⟨0, by omega⟩
  | length + 1 => by
    obtain ⟨a, shorter⟩ := bounded_lists f most length
    obtain ⟨b, longest⟩ := bounded most length f
    exact ⟨a + b, fun xs => by have := shorter xs; have := longest xs; omega⟩

end Piles

/-- A game whose moves keep the number of piles. Apart from that number, the state tells what is legal. -/
structure Piles (P S : Type) where
  legal : P → Prop
  same : P → P → Prop
  move : P → P → Prop
  misere : Bool
  state : P → S
  write : P → List Nat
  read : List Nat → P
  length : Nat → Prop
  allowed : S → Prop
  faithful : ∀ p, read (write p) = p
  legal_iff : ∀ p, legal p ↔ length (write p).length ∧ allowed (state p)
  symmetric : ∀ p r, same p r → state p = state r ∧ (write p).Perm (write r)
  keeps : ∀ p q, move p q → (write q).length = (write p).length

namespace Piles
open Game
variable {P S : Type} (A : Piles P S)

def game : Game P := ⟨A.legal, A.same, single A.move, A.misere⟩

/-- The game on lists of every length. A state need not count the piles to solve it. -/
def wide : Game P := ⟨fun p => A.allowed (A.state p), A.same, single A.move, A.misere⟩

def Ends : Prop := WellFounded A.wide.Follows ∧ ∃ g, A.wide.IsGrundy g

/-- No move from `p` leads to a state that meets `test`. -/
def Lacks (p : P) (test : S → Prop) : Prop := ∀ r q, A.same p r → A.move r q → ¬ test (A.state q)

theorem respects (f : S → Prop) : A.wide.Respects fun p => f (A.state p) :=
  fun p r same => (congrArg f (A.symmetric p r same).1).mp

/-- Condition 1, and that a position has finitely many options. -/
theorem ends (measure : List (S → Nat))
    (lowers : ∀ p q, A.move p q → A.allowed (A.state p) → A.allowed (A.state q) → Lower measure (A.state q) (A.state p))
    (near : S → Nat → Prop) (some : ∀ s, ∃ most, near s most)
    (finite : ∀ p q, A.move p q → ∀ most, near (A.state p) most → fold .sum (fun x => x) (A.write q) ≤ most) : A.Ends := by
  have ends : WellFounded A.wide.Follows := by
    refine Subrelation.wf ?_ (InvImage.wf A.state (lower_wf measure))
    rintro q p ⟨legal, _, ⟨r, same, ⟨_, rfl, move⟩, all⟩, member⟩
    cases List.mem_singleton.mp member
    rw [InvImage, (A.symmetric p r same).1]
    exact lowers r q move (A.respects _ p r same legal) (all q member)
  refine ⟨ends, exists_of_size ends (fun p => (A.write p).sum + (A.write p).length) (fun f most => ?_) ?_ fun p => ?_⟩
  · obtain ⟨bound, h⟩ := bounded_lists (f ∘ A.read) most (most + 1)
    exact ⟨bound, fun p size => by simpa [A.faithful] using h (A.write p) (by omega) (by omega)⟩
  · intro n p r same
    have perm := (A.symmetric p r same).2
    simp only [perm.length_eq, perm.sum_nat, imp_self]
  · obtain ⟨most, h⟩ := some (A.state p)
    refine ⟨most + (A.write p).length, forall_single.mpr fun q move _ => ?_⟩
    simpa only [Every, A.keeps p q move, Nat.add_le_add_iff_right, sum_eq] using finite p q move most h

variable {A}

theorem options {p : P} (legal : A.legal p) : A.game.IsOption p = A.wide.IsOption p := by
  refine funext fun qs => propext (exists_congr fun r => and_congr_right fun same => and_congr_right ?_)
  rintro ⟨q, rfl, move⟩
  simp [game, wide, A.legal_iff q, A.keeps r q move, ← (A.symmetric p r same).2.length_eq, ((A.legal_iff p).mp legal).1]

theorem narrow {g : P → Nat} (h : A.wide.IsGrundy g) : A.game.IsGrundy g := fun p legal => by
  unfold Taken Ended
  rw [options legal]
  exact h p ((A.legal_iff p).mp legal).2

theorem Ends.play (h : A.Ends) : WellFounded A.game.Follows :=
  Subrelation.wf (fun {_ p} ⟨legal, own⟩ => ⟨((A.legal_iff p).mp legal).2, options legal ▸ own⟩) h.1

theorem Ends.grundy (h : A.Ends) : ∃ g, A.game.IsGrundy g := h.2.imp fun _ => narrow

/-- Conditions 2 to 4. A state `owes` the values that its options have to have. Under misère play, a
`stuck` one has no option, and so pays the value 0. -/
theorem Ends.sound (ends : A.Ends) (solution owes : S → Nat → Prop) (stuck : S → Prop)
    (allowed : ∀ s v, solution s v → A.allowed s)
    (changes : ∀ p q, A.move p q → ∀ v, solution (A.state p) v → A.allowed (A.state q) →
      (∃ w, solution (A.state q) w ∧ w ≠ v) ∨ owes (A.state q) v)
    (smaller : ∀ s v, (∃ w, solution s w ∧ v < w) → owes s v)
    (pays : ∀ p v, owes (A.state p) v ∧ ¬ (v = 0 ∧ stuck (A.state p)) → ¬ A.Lacks p (solution · v))
    (ended : ∀ s, stuck s → A.misere = true)
    (none : ∀ p q, A.move p q → stuck (A.state p) → ¬ A.allowed (A.state q))
    (alive : A.misere = true → ∀ p, solution (A.state p) 0 → ¬ A.Lacks p A.allowed)
    (g : P → Nat) (hg : A.game.IsGrundy g) (p : P) (legal : A.legal p) :
    (∀ w, solution (A.state p) w → g p = w) ∧ ¬ owes (A.state p) (g p) := by
  have has {p test} (h : ¬ A.Lacks p test) : ∃ r q, A.same p r ∧ A.move r q ∧ test (A.state q) := by
    simpa [Lacks] using h
  have solves : A.wide.Solves (fun p => solution (A.state p)) (fun p => owes (A.state p))
      fun q v => (∃ w, solution (A.state q) w ∧ w ≠ v) ∨ owes (A.state q) v := by
    refine ⟨fun p => allowed _, fun v => A.respects (solution · v), fun p v h => ?_, fun _ _ => id,
      fun p v own => forall_single.mpr fun q move => changes p q move v own, fun p => smaller _, fun misere p own => ?_⟩
    · by_cases over : v = 0 ∧ stuck (A.state p)
      · exact .inr (Game.ended (ended _ over.2) (A.respects stuck)
          (fun p h => forall_single.mpr fun q move => none p q move h) over)
      · obtain ⟨r, q, same, move, own⟩ := has (pays p v ⟨h, over⟩)
        exact .inl ⟨r, [q], same, ⟨q, rfl, move⟩, own⟩
    · obtain ⟨r, q, same, move, own⟩ := has (alive misere p own)
      exact ⟨r, [q], same, ⟨q, rfl, move⟩, own⟩
  obtain ⟨other, h⟩ := ends.2
  rw [unique ends.play hg (narrow h) p legal]
  exact (solves.sound ends.1 h p).imp_right fun free => free ((A.legal_iff p).mp legal).2

end Piles
end Checker
