import Checker.Numeration

/-! Zeckendorf's theorem: each number is in one way a sum of Fibonacci numbers, no two of them neighbours. -/

namespace Checker.Fibonacci

def Valid (f : Nat → Nat) : Prop := ∀ i, f (i + 1) % 2 + f i < 2

theorem weight_step (i : Nat) : weight 1 1 (i + 2) = weight 1 1 (i + 1) + weight 1 1 i := by
  simp [weight]

theorem le_weight : ∀ i, 0 < weight 1 1 i ∧ i ≤ weight 1 1 i
  | 0 | 1 => by decide
  | i + 2 => by have := le_weight i; have := le_weight (i + 1); rw [weight_step]; omega

theorem Valid.digit {f} (h : Valid f) (i : Nat) : f i = 0 ∨ f i = 1 := by have := h i; omega

theorem total_lt {f} (h : Valid f) : ∀ n, total 1 1 f n < weight 1 1 (n + 1)
  | 0 => by simp [total, weight]
  | 1 => by rcases h.digit 0 with e | e <;> simp [total, weight, e]
  | n + 2 => by
    have one := total_lt h n
    have two := total_lt h (n + 1)
    have := h n
    rw [weight_step, total]
    rcases h.digit (n + 1) with e | e
    · rw [e]; omega
    · rw [total, e, show f n = 0 by omega]; omega

theorem unique {f g} (hf : Valid f) (hg : Valid g) :
    ∀ n, total 1 1 f n = total 1 1 g n → ∀ i < n, f i = g i := by
  intro n
  induction n with
  | zero => omega
  | succ n ih =>
    have := total_lt hf n
    have := total_lt hg n
    rcases hf.digit n with e | e <;> rcases hg.digit n with e' | e' <;> simp only [total, e, e'] <;> grind

theorem total_congr {f g : Nat → Nat} : ∀ n, (∀ i < n, f i = g i) → total 1 1 f n = total 1 1 g n
  | 0, _ => rfl
  | n + 1, h => by simp only [total, h n (by omega), total_congr n fun i _ => h i (by omega)]

theorem total_padded {f : Nat → Nat} {n : Nat} (zero : ∀ i, n ≤ i → f i = 0) {m : Nat} (h : n ≤ m) :
    total 1 1 f m = total 1 1 f n := by
  induction h with
  | refl => rfl
  | step h ih => simp [total, zero _ h, ih]

theorem exists_digits : ∀ n x, x < weight 1 1 (n + 1) →
    ∃ f, Valid f ∧ (∀ i, n ≤ i → f i = 0) ∧ total 1 1 f n = x
  | 0, x, h => ⟨fun _ => 0, fun _ => by simp, by simp, by simp [weight] at h; simp [total, h]⟩
  | 1, x, h => ⟨fun i => if i = 0 then x else 0, fun i => by simp [weight] at h; grind, by grind,
      by simp [total, weight]⟩
  | n + 2, x, h => by
    by_cases small : x < weight 1 1 (n + 2)
    · obtain ⟨f, valid, zero, sum⟩ := exists_digits (n + 1) x small
      exact ⟨f, valid, by grind, by rw [total_padded zero (by omega), sum]⟩
    · obtain ⟨f, valid, zero, sum⟩ :=
        exists_digits n (x - weight 1 1 (n + 2)) (by have := weight_step (n + 1); grind)
      refine ⟨fun i => if i = n + 1 then 1 else f i, fun i => ?_, by grind, ?_⟩
      · have := valid i; have := zero i; have := zero (i + 1); grind
      · rw [total, total_congr (g := f) (n + 1) (by grind), total_padded zero (by omega), sum]
        grind

theorem digits (x : Nat) : ∃ f, Valid f ∧ (∀ i, x ≤ i → f i = 0) ∧ total 1 1 f x = x :=
  exists_digits x x (by have := le_weight (x + 1); omega)

end Fibonacci

open Fibonacci in
noncomputable def fibonacci : Numeration where
  base := 2
  bits := 1
  memory := 2
  a := 1
  b := 1
  digit x := (digits x).choose
  memory_pos := by decide
  valid x := (digits x).choose_spec.1
  zero x := (digits x).choose_spec.2.1
  value x n h := (total_padded (digits x).choose_spec.2.1 h).trans (digits x).choose_spec.2.2
  onto n f valid zero := by
    refine ⟨total 1 1 f n, fun i => ?_⟩
    obtain ⟨valid', zero', sum⟩ := (digits (total 1 1 f n)).choose_spec
    refine unique valid' valid (total 1 1 f n + n + i + 1) ?_ i (by omega)
    rw [total_padded zero' (by omega), sum, total_padded zero (m := total 1 1 f n + n + i + 1) (by omega)]

end Checker
