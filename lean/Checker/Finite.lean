import Checker.Automaton
import Checker.Game

/-! Finite games: a table has a value and a rank for each position, and the kernel tries every move. -/

namespace Checker

/-! Quantifiers with a bound. -/

noncomputable def below (n : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun k rest => Bool.rec false rest (test k)) n

theorem below_iff {test : Nat → Bool} : ∀ {n : Nat}, below n test = true ↔ ∀ i < n, test i = true
  | 0 => iff_of_true rfl (by simp)
  | n + 1 => by
    rw [Nat.forall_lt_succ_right, ← below_iff]
    show Bool.rec false (below n test) (test n) = true ↔ _
    cases test n <;> simp

theorem below_at {test : Nat → Bool} {n : Nat} (h : below n test = true) (i : Nat) (less : i < n) : test i = true :=
  below_iff.mp h i less

@[instance_reducible] noncomputable def byTest {p : Prop} (test : Bool) (h : test = true ↔ p) : Decidable p :=
  Bool.rec (motive := fun b => (b = true ↔ p) → Decidable p)
    (fun h => isFalse fun own => nomatch h.mpr own) (fun h => isTrue (h.mp rfl)) test h

@[instance_reducible] noncomputable def tryAll {p : Nat → Prop} (n : Nat) (test : ∀ i, Decidable (p i)) (beyond : ∀ i, n ≤ i → p i) :
    Decidable (∀ i, p i) :=
  byTest (below n fun i => (test i).rec (fun _ => false) fun _ => true) <| below_iff.trans <| forall_congr' fun i => by
    have := beyond i
    cases test i <;> grind

@[instance_reducible] noncomputable def trySome {p : Nat → Prop} (n : Nat) (test : ∀ i, Decidable (p i)) (beyond : ∀ i, n ≤ i → ¬ p i) :
    Decidable (∃ i, p i) :=
  byTest (!below n fun i => (test i).rec (fun _ => true) fun _ => false) <| by
    rw [Bool.not_eq_true', ← Bool.not_eq_true, below_iff, Classical.not_forall]
    refine exists_congr fun i => ?_
    have := beyond i
    cases test i <;> grind

@[instance_reducible] noncomputable def tryAnd {p q : Prop} (first : Decidable p) (second : Decidable q) : Decidable (p ∧ q) :=
  first.rec (fun no => isFalse fun h => no h.1) fun a => second.rec (fun no => isFalse fun h => no h.2) fun b => isTrue ⟨a, b⟩

@[instance_reducible] noncomputable def tryOr {p q : Prop} (first : Decidable p) (second : Decidable q) : Decidable (p ∨ q) :=
  first.rec (fun a => second.rec (fun b => isFalse fun h => h.elim a b) fun b => isTrue (.inr b)) fun a => isTrue (.inl a)

@[instance_reducible] noncomputable def tryImplies {p q : Prop} (first : Decidable p) (second : Decidable q) : Decidable (p → q) :=
  first.rec (fun no => isTrue (absurd · no)) fun a => second.rec (fun no => isFalse fun h => no (h a)) fun b => isTrue fun _ => b

@[instance_reducible] noncomputable def tryLess (a b : Nat) : Decidable (a < b) := byTest (Nat.ble (Nat.succ a) b) (iff_of_eq Nat.ble_eq)
@[instance_reducible] noncomputable def tryAtMost (a b : Nat) : Decidable (a ≤ b) := byTest (Nat.ble a b) (iff_of_eq Nat.ble_eq)
@[instance_reducible] noncomputable def tryEqual (a b : Nat) : Decidable (a = b) := byTest (Nat.beq a b) (iff_of_eq Nat.beq_eq)
@[instance_reducible] noncomputable def tryUnequal (a b : Nat) : Decidable (a ≠ b) :=
  byTest (Bool.rec true false (Nat.beq a b)) (by rw [Ne, ← Nat.beq_eq]; cases Nat.beq a b <;> simp)

/-! A claim does not depend on the values in a part of it that is never evaluated. -/

theorem and_agrees {a a' b b' : Prop} (first : a = a') (second : a' → b = b') : (a ∧ b) = (a' ∧ b') := by grind

theorem or_agrees {a a' b b' : Prop} (first : a = a') (second : ¬ a' → b = b') : (a ∨ b) = (a' ∨ b') := by grind

theorem exists_agrees {p q : Nat → Prop} (h : ∀ i, p i = q i) : (∃ i, p i) = ∃ i, q i := by simp only [h]

theorem sum_agrees {α : Type} [Add α] [Zero α] {m n : Nat} {f g : Nat → α} (ends : m = n) (h : ∀ i, i < n → f i = g i) :
    ((List.range m).map f).sum = ((List.range n).map g).sum := by
  rw [ends, List.map_congr_left fun i member => h i (List.mem_range.mp member)]

/-! The table. An entry is the rank times 2^32, plus the value. -/

inductive Entries
  | none
  | node (before : Entries) (key entry : Nat) (after : Entries)

/-- What is not in the table has the rank 0 and a value that no position has. Most moves to no
position then pass for that reason alone. -/
noncomputable def Entries.get (entries : Entries) (key : Nat) : Nat :=
  force key fun key => entries.rec (nat_lit 0xffffffff) fun _ own entry _ before after =>
    Bool.rec before (Bool.rec after entry (Nat.beq own key)) (Nat.ble own key)

/-- The share in a key of a coordinate that may change places with others. -/
def share (scale base count x : Nat) : Nat := Nat.mul scale (Nat.pow base (Nat.mod x count))

def valueOf (entry : Nat) : Nat := Nat.mod entry (nat_lit 0x100000000)

def rankOf (entry : Nat) : Nat := Nat.div entry (nat_lit 0x100000000)

noncomputable def valueOfAll (entries : List Nat) : Nat := entries.rec (nat_lit 0) fun e _ rest => Nat.xor (valueOf e) rest

noncomputable def ranksBelow (rank : Nat) (entries : List Nat) : Bool :=
  entries.rec (Nat.ble (nat_lit 1) rank) fun e _ rest => Bool.rec rest false (Nat.ble rank (rankOf e))

theorem ranksBelow_sound {rank : Nat} : ∀ {es : List Nat}, ranksBelow rank es = true → 0 < rank ∧ ∀ e ∈ es, rankOf e < rank
  | [], h => ⟨Nat.le_of_ble_eq_true h, by simp⟩
  | e :: es, h => by
    change (Bool.rec (ranksBelow rank es) false (Nat.ble rank (rankOf e)) : Bool) = true at h
    cases test : Nat.ble rank (rankOf e) <;> rw [test] at h
    · have less := Nat.not_le.mp (Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false test))
      exact (ranksBelow_sound h).imp_right fun rest => List.forall_mem_cons.mpr ⟨less, rest⟩
    · cases h

/-- A move lowers the rank and changes the value. -/
def Falls (entry : Nat) (parts : List Nat) : Prop := ranksBelow (rankOf entry) parts = true ∧ valueOfAll parts ≠ valueOf entry

@[instance_reducible] noncomputable def Falls.test (entry : Nat) (parts : List Nat) : Decidable (Falls entry parts) :=
  tryAnd (byTest _ Iff.rfl) (tryUnequal _ _)

namespace Game
variable {P : Type} (G : Game P)

/-- Every smaller value belongs to some option. Under misère play the end, which has the rank 0,
counts as a move to the value 0. -/
def Fills (entry : P → Nat) (p : P) : Prop :=
  (∀ v, v < valueOf (entry p) →
    (∃ r qs, G.same p r ∧ G.move r qs ∧ valueOfAll (qs.map entry) = v ∧ Every G.legal qs) ∨
    G.misere = true ∧ v = 0 ∧ rankOf (entry p) = 0) ∧
  (G.misere = true → valueOf (entry p) = 0 → ∃ r qs, G.same p r ∧ G.move r qs ∧ Every G.legal qs)

variable {G}

theorem exhausted (entry : P → Nat) (trans : ∀ p q r, G.same p q → G.same q r → G.same p r)
    (legal : G.Respects G.legal) (symmetric : ∀ n, G.Respects (entry · = n))
    (falls : ∀ p, G.legal p → ∀ qs, G.move p qs → Every G.legal qs → Falls (entry p) (qs.map entry))
    (fills : ∀ p, G.legal p → ∃ r, G.same p r ∧ G.Fills entry r) :
    WellFounded G.Follows ∧ G.IsGrundy fun p => valueOf (entry p) := by
  have sums (qs : List P) : value (fun p => valueOf (entry p)) qs = valueOfAll (qs.map entry) := by
    induction qs with
    | nil => rfl
    | cons q qs ih => exact congrArg (valueOf (entry q) ^^^ ·) ih
  have fell {p qs} (hp : G.legal p) : G.IsOption p qs → Falls (entry p) (qs.map entry) := fun ⟨r, same, move, all⟩ =>
    symmetric _ p r same rfl ▸ falls r (legal p r same hp) qs move (every_iff.mpr all)
  have lower {q p} : G.Follows q p → rankOf (entry q) < rankOf (entry p) := fun ⟨hp, qs, option, member⟩ =>
    (ranksBelow_sound (fell hp option).1).2 _ (List.mem_map_of_mem member)
  refine ⟨Subrelation.wf lower (InvImage.wf (fun p => rankOf (entry p)) Nat.lt_wfRel.wf), fun p hp => ?_⟩
  obtain ⟨s, near, smaller, alive⟩ := fills p hp
  rw [show entry s = entry p from symmetric _ p s near rfl] at smaller alive
  refine ⟨?_, fun v less => (smaller v less).imp ?_ ?_⟩
  · rintro (⟨qs, option, e⟩ | ⟨misere, zero, none⟩)
    · exact (fell hp option).2 (sums qs ▸ e)
    · obtain ⟨r, qs, same, move, all⟩ := alive misere zero
      exact none qs ⟨r, trans p s r near same, move, every_iff.mp all⟩
  · exact fun ⟨r, qs, same, move, e, all⟩ => ⟨qs, ⟨r, trans p s r near same, move, every_iff.mp all⟩, (sums qs).trans e⟩
  · exact fun ⟨misere, zero, rank⟩ => ⟨misere, zero, fun qs option => Nat.ne_of_gt (ranksBelow_sound (fell hp option).1).1 rank⟩

end Game
end Checker
