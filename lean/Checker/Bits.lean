import Checker.Automaton

/-! Binary digits: the bitwise operations as automata, and places of digits in terms of them.
A place `i` is carried as the number `2 ^ i`. -/

namespace Checker
open Numeration

/-- Whether the automaton stays in state 0 while the third bit follows from the other two, and
else for good in state 1. -/
noncomputable def isBitwise (op : Bool → Bool → Bool) (A : Automaton) : Bool :=
  binary.padded A 3 && A.accepts 0 && !A.accepts 1 &&
  [false, true].all fun a => [false, true].all fun b => [false, true].all fun c =>
    binary.next A 0 [a.toNat, b.toNat, c.toNat] == (c != op a b).toNat &&
    binary.next A 1 [a.toNat, b.toNat, c.toNat] == 1

theorem bitwise_rule {op : Bool → Bool → Bool} {A : Automaton} (ok : isBitwise op A = true)
    (blank : op false false = false) (x y z : Nat) : binary.Holds A [x, y, z] ↔ z = Nat.bitwise op x y := by
  simp only [isBitwise, Bool.and_eq_true, List.all_eq_true, beq_iff_eq, Bool.not_eq_true'] at ok
  obtain ⟨⟨⟨pad, accepts⟩, rejects⟩, next⟩ := ok
  replace next (a b c : Bool) := next a (by cases a <;> simp) b (by cases b <;> simp) c (by cases c <;> simp)
  have digits (i) : binary.digits [x, y, z] i = [(x.testBit i).toNat, (y.testBit i).toNat, (z.testBit i).toNat] := by
    simp only [Nat.toNat_testBit]; rfl
  have dead (n) : binary.run A [x, y, z] n 1 = false := by
    induction n with
    | zero => exact rejects
    | succ n ih => rw [run, digits, (next _ _ _).2, ih]
  have alive (n) : binary.run A [x, y, z] n 0 ↔ ∀ i < n, z.testBit i = op (x.testBit i) (y.testBit i) := by
    induction n with
    | zero => simpa [run] using accepts
    | succ n ih =>
      rw [run, digits, (next _ _ _).1, Nat.forall_lt_succ_right]
      cases z.testBit n <;> cases op (x.testBit n) (y.testBit n) <;> simp [dead, ih]
  constructor
  · refine fun h => Nat.eq_of_testBit_eq fun i => ?_
    rw [Nat.testBit_bitwise blank]
    exact (alive _).mp ((holds_iff pad (binary.fits (Nat.le_add_right _ (i + 1)))).mp h) i (by omega)
  · rintro rfl
    exact (alive _).mpr fun i _ => Nat.testBit_bitwise blank ..

theorem exists_place (P : Nat → Prop) : (∃ p, (p ≠ 0 ∧ p &&& (p - 1) = 0) ∧ P p) ↔ ∃ i, P (2 ^ i) := by
  simp only [Nat.ne_zero_and_sub_one_eq_zero_iff_isPowerOfTwo, Nat.isPowerOfTwo]
  exact ⟨fun ⟨_, ⟨i, e⟩, h⟩ => ⟨i, e ▸ h⟩, fun ⟨i, h⟩ => ⟨_, ⟨i, rfl⟩, h⟩⟩

theorem forall_place (P : Nat → Prop) : (∀ p, p ≠ 0 ∧ p &&& (p - 1) = 0 → P p) ↔ ∀ i, P (2 ^ i) := by
  simp only [Nat.ne_zero_and_sub_one_eq_zero_iff_isPowerOfTwo, Nat.isPowerOfTwo]
  exact ⟨fun h i => h _ ⟨i, rfl⟩, fun h _ ⟨i, e⟩ => e ▸ h i⟩

theorem place_le (i j c d : Nat) : 2 ^ c * 2 ^ i ≤ 2 ^ d * 2 ^ j ↔ i + c ≤ j + d := by
  rw [← Nat.pow_add, ← Nat.pow_add, Nat.pow_le_pow_iff_right (by decide)]; omega

theorem place_mod (i c r : Nat) (hc : 2 ≤ c) : 2 ^ i % (2 ^ c - 1) = 2 ^ r ↔ i % c = r := by
  have small {k} (h : k < c) : 2 ^ k < 2 ^ c - 1 := by
    have := Nat.pow_le_pow_right (n := 2) (by decide) (show k + 1 ≤ c from h)
    have := Nat.pow_le_pow_right (n := 2) (by decide) hc
    omega
  have one : 2 ^ c % (2 ^ c - 1) = 1 := by
    have := small (k := 0) (by omega)
    rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]; omega
  conv => lhs; rw [← Nat.div_add_mod i c, Nat.pow_add, Nat.pow_mul, Nat.mul_mod, Nat.pow_mod, one]
  rw [Nat.one_pow, ← Nat.mul_mod, Nat.one_mul, Nat.mod_eq_of_lt (small (Nat.mod_lt _ (by omega))),
    Nat.pow_right_inj (by decide)]

theorem and_two_pow_eq_zero (x i : Nat) : x &&& 2 ^ i = 0 ↔ x.testBit i = false := by
  constructor
  · intro h; simpa using congrArg (·.testBit i) h
  · exact fun h => Nat.eq_of_testBit_eq fun j => by simp [Nat.testBit_two_pow]; grind

theorem eq_digit (t x i : Nat) : t = (if x &&& 2 ^ i = 0 then 0 else 1) ↔ t = x >>> i % 2 := by
  simp only [and_two_pow_eq_zero, Nat.testBit_eq_decide_div_mod_eq, Nat.shiftRight_eq_div_pow]
  grind

theorem eq_bit_length (t x : Nat) : x < 2 ^ t ∧ (t = 0 ∨ 2 ^ t ≤ 2 * x) ↔ t = if x = 0 then 0 else x.log2 + 1 := by
  split
  · have := Nat.two_pow_pos t; omega
  · cases t with
    | zero => omega
    | succ t => have := Nat.log2_eq_iff (k := t) ‹x ≠ 0›; omega

theorem eq_v2 {v2 : Nat → Nat} (law : ∀ n, v2 n = if n % 2 = 1 ∨ n = 0 then 0 else v2 (n / 2) + 1) (t x : Nat) :
    x = 0 ∧ t = 0 ∨ x &&& (2 ^ t - 1) = 0 ∧ x &&& 2 ^ t ≠ 0 ↔ t = v2 x := by
  simp only [Nat.and_two_pow_sub_one_eq_mod, ne_eq, and_two_pow_eq_zero, Bool.not_eq_false]
  induction t generalizing x with
  | zero => rw [law]; simp [Nat.mod_one]; omega
  | succ t ih =>
    have := ih (x / 2)
    rw [law, Nat.testBit_succ, Nat.pow_succ', Nat.mod_mul]
    by_cases zero : x = 0
    · simp [zero]
    · split <;> grind

/-- The digits of `y` are the parities of the leading parts of `x`. -/
theorem eq_parity {popcount : Nat → Nat} (law : ∀ n, popcount n = if n = 0 then 0 else popcount (n / 2) + n % 2)
    (t x : Nat) : (∃ y, x = y ^^^ y / 2 ∧ t = y % 2) ↔ t = popcount x % 2 := by
  have last (y : Nat) : (y ^^^ y / 2) % 2 = (y + y / 2) % 2 := by
    have := @Nat.xor_mod_two_eq_one y (y / 2); omega
  have parity (y : Nat) : popcount (y ^^^ y / 2) % 2 = y % 2 := by
    induction y using Nat.strongRecOn with | _ y ih
    by_cases zero : y = 0
    · rw [law]; simp [zero]
    · have := ih (y / 2) (by omega)
      have := last y
      have := law 0
      rw [← Nat.xor_div_two] at *
      rw [law]; grind
  have onto (x : Nat) : ∃ y, x = y ^^^ y / 2 := by
    induction x using Nat.strongRecOn with | _ x ih
    by_cases zero : x = 0
    · exact ⟨0, zero⟩
    · obtain ⟨z, high⟩ := ih (x / 2) (by omega)
      refine ⟨2 * z + (x + z) % 2, ?_⟩
      have low := last (2 * z + (x + z) % 2)
      have half := @Nat.xor_div_two (2 * z + (x + z) % 2) z
      rw [show (2 * z + (x + z) % 2) / 2 = z by omega] at *
      omega
  obtain ⟨y, e⟩ := onto x
  exact ⟨fun ⟨y, e, h⟩ => by rw [e, parity, h], fun h => ⟨y, e, by rw [h, e, parity]⟩⟩

end Checker
