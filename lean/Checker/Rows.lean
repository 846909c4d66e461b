import Checker.Automaton

/-! All transitions of a state in one large number, since the kernel is slow for each step and fast
on large numbers.

A *letter* is a number whose bits are those of one place, on all tracks. A *row* has a field of
`width` bits for each letter, with the state that the letter leads to. -/

namespace Checker

def field (width row letter : Nat) : Nat := row / 2 ^ (width * letter) % 2 ^ width

theorem testBit_field (width row letter j : Nat) :
    (field width row letter).testBit j = (decide (j < width) && row.testBit (width * letter + j)) := by
  simp [field, Nat.testBit_div_two_pow, Nat.add_comm]

theorem field_or (width a b letter : Nat) :
    field width (a ||| b) letter = field width a letter ||| field width b letter :=
  Nat.eq_of_testBit_eq fun j => by simp [testBit_field, Bool.and_or_distrib_left]

/-- The row for letters of `bits` bits that has 1 at those which `keep` lets through. It is asked
for each bit of the letter and for each value of that bit. -/
def units (width : Nat) (keep : Nat → Bool → Bool) : Nat → Nat
  | 0 => 1
  | bits + 1 => units width keep bits *
      (2 ^ (width * 2 ^ bits) * (keep bits true).toNat + (keep bits false).toNat)

theorem units_lt {width x : Nat} (keep) (hx : x < 2 ^ width) :
    ∀ bits, x * units width keep bits < 2 ^ (width * 2 ^ bits)
  | 0 => by simpa [units] using hx
  | bits + 1 => by
    have ih := units_lt keep hx bits
    have square : 2 ^ (width * 2 ^ (bits + 1)) = 2 ^ (width * 2 ^ bits) * 2 ^ (width * 2 ^ bits) := by
      rw [← Nat.pow_add]; congr 1; grind
    have := Nat.mul_le_mul_right (2 ^ (width * 2 ^ bits)) (Nat.succ_le_of_lt ih)
    rw [units, square]
    cases keep bits true <;> cases keep bits false <;> simp <;> grind

theorem testBit_units {width x j : Nat} (keep) (hx : x < 2 ^ width) (hj : j < width) :
    ∀ bits letter, letter < 2 ^ bits → ((x * units width keep bits).testBit (width * letter + j) ↔
      x.testBit j ∧ ∀ k < bits, keep k (letter.testBit k))
  | 0, letter, h => by simp [units, show letter = 0 by omega]
  | bits + 1, letter, h => by
    have low : x * units width keep bits * (keep bits false).toNat < 2 ^ (width * 2 ^ bits) := by
      have := units_lt keep hx bits
      cases keep bits false <;> simp <;> omega
    have split : x * units width keep (bits + 1) =
        2 ^ (width * 2 ^ bits) * (x * units width keep bits * (keep bits true).toNat) +
          x * units width keep bits * (keep bits false).toNat := by
      rw [units]; grind
    rw [split, Nat.testBit_two_pow_mul_add _ low, Nat.forall_lt_succ_right]
    by_cases small : letter < 2 ^ bits
    · have := Nat.mul_le_mul_left width (Nat.succ_le_of_lt small)
      rw [if_pos (by grind), Nat.testBit_lt_two_pow small]
      cases keep bits false <;> simp [testBit_units keep hx hj bits letter small]
    · obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le (Nat.not_lt.mp small)
      have small : rest < 2 ^ bits := by omega
      rw [if_neg (by grind), show width * (2 ^ bits + rest) + j - width * 2 ^ bits = width * rest + j by grind,
        Nat.testBit_two_pow_add_eq, Nat.testBit_lt_two_pow small]
      have same : ∀ k < bits, (2 ^ bits + rest).testBit k = rest.testBit k :=
        fun k hk => Nat.testBit_two_pow_add_gt hk _
      cases e : keep bits true <;> simp +contextual [e, same, testBit_units keep hx hj bits rest small]

/-- The layout of rows: the width of a field, and the number of bits of a letter. -/
structure Shape where
  width : Nat
  bits : Nat

namespace Shape
variable (S : Shape)

def ones : Nat := units S.width (fun _ _ => true) S.bits

def largest : Nat := 2 ^ S.width - 1

/-- The row with `x` in every field. -/
def fill (x : Nat) : Nat := Nat.mul (Nat.land x S.largest) S.ones

/-- The row whose fields are full at the letters that have bit `k`. -/
def mask (k : Nat) : Nat := S.largest * units S.width (fun i value => i != k || value) S.bits

theorem testBit_fill {letter j : Nat} (h : letter < 2 ^ S.bits) (hj : j < S.width) (x : Nat) :
    (S.fill x).testBit (S.width * letter + j) = x.testBit j := by
  have := testBit_units (fun _ _ => true) (Nat.mod_lt x (Nat.two_pow_pos _)) hj S.bits letter h
  apply Bool.eq_iff_iff.mpr
  simpa [fill, largest, ones, hj] using this

theorem testBit_mask {letter j k : Nat} (h : letter < 2 ^ S.bits) (hj : j < S.width) (hk : k < S.bits) :
    (S.mask k).testBit (S.width * letter + j) = letter.testBit k := by
  have := Nat.two_pow_pos S.width
  apply Bool.eq_iff_iff.mpr
  rw [mask, testBit_units _ (by simp only [largest]; omega) hj _ _ h]
  simp only [largest, Nat.testBit_two_pow_sub_one]
  grind

end Shape

/-- Each mask says at which letters the automaton reads a 1 at its next node. -/
noncomputable def Automaton.row (A : Automaton) (leaf : Nat → Nat) (masks : List Nat) : Nat → Nat :=
  masks.rec leaf fun mask _ below node =>
    force (A.table.get (Nat.mul (nat_lit 2) node)) fun low =>
    force (A.table.get (Nat.succ (Nat.mul (nat_lit 2) node))) fun high =>
    Bool.rec (Nat.xor (below low) (Nat.land (Nat.xor (below low) (below high)) mask)) (below low)
      (Nat.beq low high)

theorem Automaton.testBit_row (A : Automaton) (leaf : Nat → Nat) (p : Nat) (masks : List Nat) (node : Nat) :
    (A.row leaf masks node).testBit p = (leaf (A.walk (masks.map (·.testBit p)) node)).testBit p := by
  induction masks generalizing node with
  | nil => rfl
  | cons mask masks ih =>
    have : A.row leaf (mask :: masks) node =
        let low := A.table.get (2 * node); let high := A.table.get (2 * node + 1)
        if low = high then A.row leaf masks low
        else A.row leaf masks low ^^^ ((A.row leaf masks low ^^^ A.row leaf masks high) &&& mask) := by
      simp only [row, force_eq]
      cases e : Nat.beq _ _
      · exact (if_neg (Nat.ne_of_beq_eq_false e)).symm
      · exact (if_pos (Nat.eq_of_beq_eq_true e)).symm
    simp only [this, List.map_cons, walk, ← ih]
    cases e : mask.testBit p <;> split <;> simp_all

namespace Numeration
variable (N : Numeration)

/-- The row of state `q`, with `code` of each next state. `source track bit` is the mask for one
bit of one track, and the automaton reads the tracks at `places`. -/
noncomputable def row (S : Shape) (A : Automaton) (code : Nat → Nat) (source : Nat → Nat → Nat)
    (places : List Nat) : Nat → Nat :=
  A.row (fun node => S.fill (code (Nat.mod node A.states)))
    (places.flatMap fun track => (List.range N.bits).map (source track))

/-- At this letter, the masks give these digits. -/
def Gives (S : Shape) (source : Nat → Nat → Nat) (letter : Nat) (digits : List Nat) : Prop :=
  letter < 2 ^ S.bits ∧ ∀ track, ∀ bit < N.bits, ∀ j < S.width,
    (source track bit).testBit (S.width * letter + j) = (digits.getD track 0).testBit bit

variable {N} in
theorem field_row {S : Shape} {source letter digits} (h : N.Gives S source letter digits)
    (A : Automaton) (code : Nat → Nat) (places : List Nat) (q : Nat) :
    field S.width (N.row S A code source places q) letter =
      code (N.next A q (pick digits places)) % 2 ^ S.width := by
  refine Nat.eq_of_testBit_eq fun j => ?_
  rw [testBit_field, Nat.testBit_mod_two_pow]
  by_cases hj : j < S.width
  · have bits (track) : ((List.range N.bits).map (source track)).map (·.testBit (S.width * letter + j)) =
        N.spell (digits.getD track 0) := by
      rw [List.map_map]
      exact List.map_congr_left fun bit hb => h.2 track bit (List.mem_range.mp hb) j hj
    rw [row, Automaton.testBit_row, S.testBit_fill h.1 hj, List.map_flatMap]
    simp only [bits, next, pick, List.flatMap_map]
    rfl
  · simp [hj]

def shape (width tracks : Nat) : Shape := ⟨width, tracks * N.bits⟩

/-- The masks where a letter has all tracks, one after the other. -/
def source (S : Shape) (track bit : Nat) : Nat :=
  if track * N.bits + bit < S.bits then S.mask (track * N.bits + bit) else 0

def letter : List Nat → Nat
  | [] => 0
  | digit :: digits => 2 ^ N.bits * letter digits + digit % 2 ^ N.bits

theorem letter_lt : ∀ digits : List Nat, N.letter digits < 2 ^ (digits.length * N.bits)
  | [] => by simp [letter]
  | digit :: digits => by
    have := Nat.mul_le_mul_left (2 ^ N.bits) (Nat.succ_le_of_lt (letter_lt digits))
    have := Nat.mod_lt digit (Nat.two_pow_pos N.bits)
    rw [letter, List.length_cons, Nat.succ_mul, Nat.pow_add]
    grind

theorem testBit_letter {bit : Nat} (h : bit < N.bits) (digits : List Nat) (track : Nat) :
    (N.letter digits).testBit (track * N.bits + bit) = (digits.getD track 0).testBit bit := by
  induction digits generalizing track with
  | nil => simp [letter]
  | cons digit digits ih =>
    rw [letter, Nat.testBit_two_pow_mul_add _ (Nat.mod_lt _ (Nat.two_pow_pos _))]
    cases track with
    | zero => simp [h]
    | succ track =>
      rw [if_neg (by grind), show (track + 1) * N.bits + bit - N.bits = track * N.bits + bit by grind, ih]
      simp

theorem gives (width : Nat) (xs : List Nat) (i : Nat) :
    N.Gives (N.shape width xs.length) (N.source (N.shape width xs.length))
      (N.letter (N.digits xs i)) (N.digits xs i) := by
  have small : N.letter (N.digits xs i) < 2 ^ (N.shape width xs.length).bits := by
    simpa [digits, shape] using N.letter_lt (N.digits xs i)
  refine ⟨small, fun track bit hb j hj => ?_⟩
  rw [← N.testBit_letter hb, source]
  split
  · exact Shape.testBit_mask _ small hj ‹_›
  · rw [Nat.zero_testBit, Nat.testBit_lt_two_pow
      (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by decide) (by omega)))]

end Numeration
end Checker
