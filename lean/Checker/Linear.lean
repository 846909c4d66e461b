import Checker.Automaton

/-! That an automaton compares a weighted sum with a constant.

With `n` digits still to come, those that were read add up to `u * weight (n + 1) + v * weight n`.
The certificate bounds `u` and `v` for each state from which the automaton can still accept. -/

namespace Checker

def dot : List Int → List Nat → Int
  | factor :: factors, x :: xs => factor * x + dot factors xs
  | _, _ => 0

structure Bounds where
  /-- States that never accept again, and so need no bound. -/
  dead : List Nat
  /-- Triples of a state, `u` and `v`. A state may have several, of which one has to hold. -/
  known : List (Nat × Int × Int)

def Bounds.covers (B : Bounds) (q : Nat) (u v : Int) : Bool :=
  B.dead.contains q || B.known.any fun (state, u', v') => Nat.beq state q && decide (u ≤ u') && decide (v ≤ v')

namespace Numeration
variable (N : Numeration)

/-- Tries `test` on the node and the sum that each choice of digits leads to. -/
noncomputable def everyLetter (A : Automaton) (test : Nat → Int → Bool) : List Int → Nat → Int → Bool
  | [], node, sum => test node sum
  | factor :: factors, node, sum => (List.range N.base).all fun d =>
    force (A.walk (N.spell d) node) fun node => everyLetter A test factors node (sum + factor * d)

theorem everyLetter_sound {A : Automaton} {test : Nat → Int → Bool} (i : Nat) :
    ∀ (factors : List Int) (xs : List Nat) (node : Nat) (sum : Int), xs.length = factors.length →
      N.everyLetter A test factors node sum = true →
      test (A.walk ((N.digits xs i).flatMap N.spell) node) (sum + dot factors (N.digits xs i)) = true
  | [], [], _, _, _, h => by simpa [digits, dot, Automaton.walk, everyLetter] using h
  | factor :: factors, x :: xs, node, sum, length, h => by
    have append (a b node) : A.walk (a ++ b) node = A.walk b (A.walk a node) := by
      induction a generalizing node <;> simp_all [Automaton.walk]
    simp only [everyLetter, force_eq, List.all_eq_true, List.mem_range] at h
    have := everyLetter_sound i factors xs _ _ (by simpa using length) (h (N.digit x i) (N.digit_lt x i))
    simpa only [digits, List.map_cons, List.flatMap_cons, append, dot, Int.add_assoc] using this

/-- Whether the automaton accepts only where the sum is at most `most`. -/
noncomputable def staysBelow (A : Automaton) (factors : List Int) (most : Int) (B : Bounds) : Bool :=
  B.covers 0 0 0 &&
  (B.dead.all fun q => !A.accepts q && N.everyLetter A (fun node _ => B.dead.contains (node % A.states)) factors q 0) &&
  B.known.all fun (q, u, v) => (!A.accepts q || decide (u + v * N.before ≤ most)) &&
    N.everyLetter A (fun node sum => force (node % A.states) fun q => B.covers q (N.a * u + v + sum) (N.b * u)) factors q 0

theorem dot_total (factors : List Int) (xs : List Nat) (n : Nat) :
    dot factors (xs.map fun x => N.total (N.digit x) (n + 1)) =
      dot factors (N.digits xs n) * N.weight (n + 1) + dot factors (xs.map fun x => N.total (N.digit x) n) := by
  induction factors generalizing xs with
  | nil => simp [dot]
  | cons factor factors ih =>
    cases xs with
    | nil => simp [dot, digits]
    | cons x xs =>
      simp only [List.map_cons, dot, ih, digits]
      simp only [total]
      grind

variable {N}

theorem staysBelow_sound {A : Automaton} {factors : List Int} {most : Int} {B : Bounds}
    (ok : N.staysBelow A factors most B = true) {xs : List Nat} (length : xs.length = factors.length)
    (h : N.Holds A xs) : dot factors xs ≤ most := by
  simp only [staysBelow, Bool.and_eq_true, List.all_eq_true, force_eq, Bool.not_eq_true'] at ok
  obtain ⟨⟨start, stays⟩, known⟩ := ok
  have dead (n q) (h : B.dead.contains q = true) : N.run A xs n q = false := by
    induction n generalizing q with
    | zero => exact (stays q (List.contains_iff_mem.mp h)).1
    | succ n ih => exact ih _ (N.everyLetter_sound n _ _ _ _ length (stays q (List.contains_iff_mem.mp h)).2)
  have bound (n q u v) (covers : B.covers q u v = true) (run : N.run A xs n q = true) :
      u * N.weight (n + 1) + v * N.weight n +
        dot factors (xs.map fun x => N.total (N.digit x) n) ≤ most := by
    induction n generalizing q u v with
    | _ =>
    simp only [Bounds.covers, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, Nat.beq_eq, decide_eq_true_eq] at covers
    rcases covers with ended | ⟨⟨q, u', v'⟩, member, ⟨rfl, hu⟩, hv⟩
    · simp [dead _ _ ended] at run
    obtain ⟨last, step⟩ := known _ member
    first
    | rename_i n ih
      have := ih _ _ _ (N.everyLetter_sound n _ _ _ _ length step) run
      have := Int.mul_le_mul_of_nonneg_right hu (Int.natCast_nonneg (N.weight (n + 2)))
      have := Int.mul_le_mul_of_nonneg_right hv (Int.natCast_nonneg (N.weight (n + 1)))
      rw [dot_total]
      simp only [weight] at *
      grind
    | have zero (factors : List Int) (xs : List Nat) : dot factors (xs.map fun _ => 0) = 0 := by
        induction factors generalizing xs <;> cases xs <;> simp_all [dot]
      simp only [Numeration.run] at run
      simp [run] at last
      have := Int.mul_le_mul_of_nonneg_right hv (Int.natCast_nonneg N.before)
      simp [weight, total, zero] at *
      omega
  have value (n) (h : xs.sum ≤ n) : (xs.map fun x => N.total (N.digit x) n) = xs := by
    clear dead bound length ‹N.Holds A xs›
    induction xs with
    | nil => rfl
    | cons x xs ih => simp only [List.sum_cons] at h; rw [List.map_cons, N.value x n (by omega), ih (by omega)]
  simpa [value] using bound _ 0 0 0 start h

variable (N) in
noncomputable def isLinear (A : Automaton) (factors : List Int) (most : Int) (below above : Bounds) : Bool :=
  N.staysBelow A factors most below && N.staysBelow A.not (factors.map (- ·)) (-most - 1) above

theorem linear {A : Automaton} {factors : List Int} {most : Int} {below above : Bounds}
    (ok : N.isLinear A factors most below above = true) (xs : List Nat) (length : xs.length = factors.length) :
    N.Holds A xs ↔ dot factors xs ≤ most := by
  simp only [isLinear, Bool.and_eq_true] at ok
  refine ⟨staysBelow_sound ok.1 length, fun h => Classical.byContradiction fun no => ?_⟩
  have negated (factors : List Int) (xs : List Nat) : dot (factors.map (- ·)) xs = -dot factors xs := by
    induction factors generalizing xs <;> cases xs <;> simp_all [dot] <;> grind
  have := staysBelow_sound ok.2 (by simpa using length) (holds_not.mpr no)
  rw [negated] at this
  omega

end Numeration
end Checker
