import Checker.Rows

/-! Checks that no letter leads out of a set of states. It takes one step for each different
target of a state, however many letters lead there. -/

namespace Checker

/-- A search tree. Its order matters only for the check to succeed. -/
inductive States
  | none
  | node (smaller : States) (state : Nat) (larger : States)

noncomputable def States.has (set : States) (x : Nat) : Bool :=
  set.rec false fun _ state _ smaller larger =>
    Bool.rec smaller (Bool.rec larger true (Nat.beq state x)) (Nat.ble state x)

noncomputable def States.all (set : States) (test : Nat → Bool) : Bool :=
  set.rec true fun _ state _ smaller larger => Bool.rec false (Bool.rec false larger smaller) (test state)

theorem States.all_has {set : States} {test : Nat → Bool} {x : Nat} (all : set.all test = true)
    (has : set.has x = true) : test x = true := by
  induction set with
  | none => cases has
  | node smaller state larger left right =>
    change Bool.rec (motive := fun _ => Bool) false (Bool.rec false (larger.all test) (smaller.all test)) (test state) = true at all
    change Bool.rec (motive := fun _ => Bool) (smaller.has x) (Bool.rec (larger.has x) true (Nat.beq state x)) (Nat.ble state x) = true at has
    cases e : Nat.beq state x <;> cases e1 : Nat.ble state x <;> cases e2 : test state <;>
      cases e3 : smaller.all test <;> simp_all

/-- A test of a set that can be made part by part, each in a theorem of its own. The kernel
forgets nothing while it checks one. -/
def Splits (test : States → Bool) : Prop := ∀ smaller state larger, test smaller = true →
  test (.node .none state .none) = true → test larger = true → test (.node smaller state larger) = true

theorem splits_all (test : Nat → Bool) : Splits (·.all test) := fun smaller state larger left own right => by
  change Bool.rec (motive := fun _ => Bool) false true (test state) = true at own
  show Bool.rec (motive := fun _ => Bool) false (Bool.rec false (larger.all test) (smaller.all test)) (test state) = true
  cases e : test state <;> simp_all

theorem Splits.and {test : States → Bool} (h : Splits test) (first : Bool) : Splits fun part => first && test part := by
  cases first
  · exact fun _ _ _ h => nomatch h
  · exact h

namespace Shape
variable (S : Shape)

def top : Nat := S.width - 1

def lows : Nat := S.fill (2 ^ S.top - 1)

/-- A field's top bit is set unless the field is 0: if the other bits are not, they carry into it.
Rows keep that bit spare, or the carry would run on into the next field. -/
def nonzero (row : Nat) : Nat := Nat.lor (Nat.add row S.lows) row

theorem zero_of_nonzero {row letter : Nat} (wide : 0 < S.width) (h : letter < 2 ^ S.bits)
    (clear : (S.nonzero row).testBit (S.width * letter + S.top) = false) :
    field S.width row letter = 0 := by
  have top : S.top < S.width := by simp only [top]; omega
  have double : 2 ^ S.width = 2 * 2 ^ S.top := by
    rw [← Nat.pow_succ']; congr 1; simp only [Shape.top]; omega
  have below {x} (clear : x.testBit (S.width * letter + S.top) = false) :
      field S.width x letter < 2 ^ S.top := by
    refine Nat.lt_pow_two_of_testBit _ fun j hj => ?_
    by_cases e : j = S.top
    · simp [testBit_field, e, clear]
    · simp only [testBit_field, Shape.top] at *; simp; omega
  have lows : field S.width S.lows letter = 2 ^ S.top - 1 := Nat.eq_of_testBit_eq fun j => by
    by_cases hj : j < S.width
    · simp [testBit_field, lows, S.testBit_fill h hj, hj]
    · simp [testBit_field, hj]; omega
  simp only [nonzero, Nat.lor_eq, Nat.add_eq, Nat.testBit_or, Bool.or_eq_false_iff] at clear
  have own := below clear.2
  have sum := below clear.1
  obtain ⟨carry, small, e⟩ : ∃ carry ≤ 1, field S.width (row + S.lows) letter =
      (field S.width row letter + field S.width S.lows letter + carry) % 2 ^ S.width := by
    simp only [field, Nat.add_div (Nat.two_pow_pos _)]
    split
    · exact ⟨1, by omega, by simp [Nat.add_mod]⟩
    · exact ⟨0, by omega, by simp⟩
  rw [e, lows, Nat.mod_eq_of_lt (by omega)] at sum
  omega

/-- The field at the lowest of the top bits in `pending`. No proof rests on which it is. -/
noncomputable def first (row pending : Nat) : Nat :=
  let unit := Nat.shiftRight (Nat.xor pending (Nat.land pending (Nat.sub pending (nat_lit 1)))) S.top
  Nat.div (Nat.land row (Nat.mul unit S.largest)) unit

/-- `pending` has the top bits of the fields that are still to be found in the set. -/
noncomputable def within (set : States) (row : Nat) (fuel : Nat) : Nat → Bool :=
  fuel.rec (fun _ => false) fun _ rest pending =>
    Bool.rec
      (forceWide (Nat.land (S.first row pending) S.largest) fun target =>
        Bool.rec false
          (rest (Nat.land pending (S.nonzero (Nat.xor row (Nat.mul target S.ones)))))
          (set.has target))
      true (Nat.beq pending (nat_lit 0))

theorem within_sound {set : States} {row letter : Nat} (wide : 0 < S.width) (h : letter < 2 ^ S.bits)
    (fuel pending : Nat) (ok : S.within set row fuel pending = true)
    (open_ : pending.testBit (S.width * letter + S.top) = true) :
    set.has (field S.width row letter) = true := by
  induction fuel generalizing pending with
  | zero => cases ok
  | succ fuel ih =>
    have nonzero : Nat.beq pending 0 = false := by
      cases pending
      · simp at open_
      · rfl
    generalize e : S.first row pending &&& S.largest = target
    have step : S.within set row (fuel + 1) pending =
        (set.has target && S.within set row fuel (pending &&& S.nonzero (row ^^^ target * S.ones))) := by
      subst e
      simp only [within, forceWide_eq, nonzero]
      show Bool.rec (motive := fun _ => Bool) _ _ (set.has (S.first row pending &&& S.largest)) = _
      cases set.has _ <;> rfl
    have fill : target * S.ones = S.fill target := by
      subst e; simp [Shape.fill, Nat.and_assoc]
    rw [step, fill, Bool.and_eq_true] at ok
    cases differs : (S.nonzero (row ^^^ S.fill target)).testBit (S.width * letter + S.top)
    · have zero := S.zero_of_nonzero wide h differs
      suffices field S.width row letter = target from this ▸ ok.1
      refine Nat.eq_of_testBit_eq fun j => ?_
      have := congrArg (·.testBit j) zero
      by_cases hj : j < S.width
      · simpa [testBit_field, hj, S.testBit_fill h hj] using this
      · simp [testBit_field, hj, ← e, largest]
    · exact ih _ ok.2 (by simp [open_, differs])

/-- Whether every state of `part` is `good`, and has only states of the set in its row. -/
noncomputable def closed (set part : States) (good : Nat → Bool) (row : Nat → Nat) : Bool :=
  Nat.blt 0 S.width && part.all fun state =>
    Bool.rec false
      (S.within set (row state) (nat_lit 1000000) (S.fill (2 ^ S.top)))
      (good state)

variable {S} in
/-- What holds of good states, and of a state if it does after the next letter, holds of the set. -/
theorem closed_sound {set : States} {good : Nat → Bool} {row : Nat → Nat}
    (ok : S.closed set set good row = true) {Agrees : Nat → Nat → Prop} {letter : Nat → Nat}
    (small : ∀ n, letter n < 2 ^ S.bits) (last : ∀ state, good state = true → Agrees 0 state)
    (step : ∀ n state, Agrees n (field S.width (row state) (letter n)) → Agrees (n + 1) state) :
    ∀ n state, set.has state = true → Agrees n state := by
  simp only [closed, Bool.and_eq_true, Nat.blt_eq] at ok
  have own {state} (has : set.has state = true) : good state = true ∧
      S.within set (row state) 1000000 (S.fill (2 ^ S.top)) = true := by
    have := States.all_has ok.2 has
    revert this
    cases good state
    · exact fun h => nomatch h
    · exact fun h => ⟨rfl, h⟩
  intro n
  induction n with
  | zero => exact fun state has => last state (own has).1
  | succ n ih =>
    refine fun state has => step n state (ih _ (S.within_sound ok.1 (small n) _ _ (own has).2 ?_))
    rw [S.testBit_fill (small n) (by simp only [top]; omega), Nat.testBit_two_pow_self]

end Shape
end Checker
