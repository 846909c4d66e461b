import Checker.Closure

/-! That one automaton is a Boolean combination of two others. The certificate is the set of the
triples of states that the three are ever in together. -/

namespace Checker

/-- Two numbers in one, of which the first has `w` bits. -/
theorem unpair {w a : Nat} (h : a < 2 ^ w) (b : Nat) :
    (a ||| b <<< w) % 2 ^ w = a ∧ (a ||| b <<< w) >>> w = b := by
  constructor
  · rw [Nat.or_mod_two_pow, Nat.shiftLeft_eq, Nat.mul_mod_left, Nat.or_zero, Nat.mod_eq_of_lt h]
  · rw [Nat.shiftRight_or_distrib, Nat.shiftLeft_shiftRight, Nat.shiftRight_eq_zero _ _ h, Nat.zero_or]

theorem shifted_lt {a w v : Nat} (h : a < 2 ^ w) {u : Nat} (le : w + v ≤ u) : a <<< v < 2 ^ u :=
  calc a <<< v < 2 ^ (w + v) := by
        rw [Nat.shiftLeft_eq, Nat.pow_add]; exact Nat.mul_lt_mul_of_pos_right h (Nat.two_pow_pos v)
    _ ≤ 2 ^ u := Nat.pow_le_pow_right (by decide) le

/-- An automaton, and the places in a list of the numbers that it reads. -/
structure Use where
  automaton : Automaton
  places : List Nat

namespace Numeration
variable (N : Numeration)

/-- Whether the automaton can be relied on, with `w` bits for a state. -/
noncomputable def usable (w : Nat) (A : Use) : Bool :=
  N.padded A.automaton A.places.length && Nat.ble A.automaton.states (2 ^ w)

theorem usable_lt {N : Numeration} {w : Nat} {A : Use} (h : N.usable w A = true) (q digits) :
    N.next A.automaton q digits < 2 ^ w := by
  simp only [usable, Bool.and_eq_true, Nat.ble_eq] at h
  exact Nat.lt_of_lt_of_le (next_lt h.1 q digits) h.2

theorem usable_iff {N : Numeration} {w n : Nat} {A : Use} {xs : List Nat} (h : N.usable w A = true)
    (fits : N.Fits xs n) :
    N.Holds A.automaton (pick xs A.places) ↔ N.run A.automaton (pick xs A.places) n 0 = true := by
  simp only [usable, Bool.and_eq_true] at h
  exact holds_iff (by simpa [pick] using h.1) (fits.pick _)

noncomputable def isProduct (op : Bool → Bool → Bool) (tracks w : Nat) (A B C : Use) (set part : States) : Bool :=
  let S := N.shape (w + w + w + 1) tracks
  let first := fun state => Nat.mod state (2 ^ w)
  let second := fun state => Nat.mod (Nat.shiftRight state w) (2 ^ w)
  let third := fun state => Nat.shiftRight (Nat.shiftRight state w) w
  N.usable w A && N.usable w B && N.usable w C && set.has 0 &&
  S.closed set part
    (fun state => force (first state) fun a => force (second state) fun b => force (third state) fun c =>
      Bool.rec (Bool.not (C.automaton.accepts c)) (C.automaton.accepts c)
        (op (A.automaton.accepts a) (B.automaton.accepts b)))
    (fun state => Nat.lor (force (first state) (N.row S A.automaton (fun q => q) (N.source S) A.places))
      (Nat.lor (force (second state) (N.row S B.automaton (· <<< w) (N.source S) B.places))
        (force (third state) (N.row S C.automaton (· <<< (w + w)) (N.source S) C.places))))

variable {N} in
theorem product {op : Bool → Bool → Bool} {tracks w : Nat} {A B C : Use} {set : States}
    (ok : N.isProduct op tracks w A B C set set = true) (xs : List Nat) (length : xs.length = tracks) :
    ∃ a b : Bool, (N.Holds A.automaton (pick xs A.places) ↔ a) ∧ (N.Holds B.automaton (pick xs B.places) ↔ b) ∧
      (N.Holds C.automaton (pick xs C.places) ↔ op a b) := by
  subst length
  simp only [isProduct, Bool.and_eq_true, force_eq] at ok
  obtain ⟨⟨⟨⟨hA, hB⟩, hC⟩, start⟩, closed⟩ := ok
  have fits := N.fits (Nat.le_refl xs.sum)
  refine ⟨_, _, usable_iff hA fits, usable_iff hB fits, ?_⟩
  have := Shape.closed_sound closed (letter := fun n => N.letter (N.digits xs n))
    (Agrees := fun n state => N.run C.automaton (pick xs C.places) n (state >>> w >>> w) =
      op (N.run A.automaton (pick xs A.places) n (state % 2 ^ w))
        (N.run B.automaton (pick xs B.places) n (state >>> w % 2 ^ w)))
    (fun n => (N.gives _ xs n).1) ?_ ?_ xs.sum 0 start
  · simp only [Nat.zero_shiftRight, Nat.zero_mod] at this
    rw [usable_iff hC fits, this]
  · intro state
    simp only [run]
    show Bool.rec (motive := fun _ => Bool) (!C.automaton.accepts (state >>> w >>> w)) (C.automaton.accepts (state >>> w >>> w))
      (op (A.automaton.accepts (state % 2 ^ w)) (B.automaton.accepts (state >>> w % 2 ^ w))) = true → _
    cases op _ _ <;> simp
  · intro n state
    simp only [Nat.lor_eq, field_or, field_row (N.gives _ xs n), run, digits_pick]
    simp only [shape]
    have low (q digits) : N.next A.automaton q digits < 2 ^ (w + w + w + 1) :=
      shifted_lt (v := 0) (usable_lt hA _ _) (by omega)
    rw [Nat.mod_eq_of_lt (low _ _),
      Nat.mod_eq_of_lt (shifted_lt (v := w) (u := w + w + w + 1) (usable_lt hB _ _) (by omega)),
      Nat.mod_eq_of_lt (shifted_lt (v := w + w) (u := w + w + w + 1) (usable_lt hC _ _) (by omega)),
      Nat.shiftLeft_add, ← Nat.shiftLeft_or_distrib]
    simp only [unpair (usable_lt hA _ _), unpair (usable_lt hB _ _)]
    exact id

end Numeration
end Checker
