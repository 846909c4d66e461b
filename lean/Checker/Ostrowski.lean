import Checker.Numeration

/-! Ostrowski's theorem, where each weight is `a` times the one before plus the one before that: a number
is in one way a sum of weights, with digits up to `a`, and a 0 after each `a`. For `a = 1` it is Zeckendorf's. -/

namespace Checker.Ostrowski

/-- The weights are 1, `a + before`, and so on. -/
structure Fit (W : Weights) : Prop where
  b : W.b = 1
  before : W.before ≤ 1
  grows : 1 < W.a + W.before

def Valid (W : Weights) (f : Nat → Nat) : Prop :=
  (∀ i, f i < if f (i + 1) = W.a then 1 else W.a + 1) ∧ f 0 < W.a + W.before

variable {W : Weights} (fit : Fit W) {f g : Nat → Nat}

theorem total_congr : ∀ n, (∀ i < n, f i = g i) → W.total f n = W.total g n
  | 0, _ => rfl
  | n + 1, h => by simp only [total, h n (by omega), total_congr n fun i _ => h i (by omega)]

theorem total_padded {n : Nat} (zero : ∀ i, n ≤ i → f i = 0) {m : Nat} (h : n ≤ m) : W.total f m = W.total f n := by
  induction h with
  | refl => rfl
  | step h ih => simp [total, zero _ h, ih]

include fit

theorem step (i : Nat) : W.weight (i + 2) = W.a * W.weight (i + 1) + W.weight i := by simp [weight, fit.b]

theorem rises : ∀ i, W.weight i ≤ W.weight (i + 1) ∧ i < W.weight (i + 1)
  | 0 => by simp [weight, fit.before]
  | 1 => by have := fit.grows; simp [weight, fit.b]; omega
  | i + 2 => by
    have := rises i; have := rises (i + 1); have := step fit (i + 1)
    have := Nat.le_mul_of_pos_left (W.weight (i + 2)) (n := W.a) (by have := fit.grows; have := fit.before; omega)
    grind

theorem total_lt (h : Valid W f) : ∀ n, W.total f n < W.weight (n + 1)
  | 0 => by simp [total, weight]
  | 1 => by simpa [total, weight, fit.b] using h.2
  | n + 2 => by
    have one := total_lt h n
    have two := total_lt h (n + 1)
    rw [step fit, total]
    by_cases e : f (n + 1) = W.a
    · rw [total, e, show f n = 0 by have := h.1 n; grind]; omega
    · have := Nat.mul_le_mul_right (W.weight (n + 2)) (show f (n + 1) + 1 ≤ W.a by have := h.1 (n + 1); grind)
      grind

theorem top (h : Valid W f) (n : Nat) : W.total f (n + 1) / W.weight (n + 1) = f n := by
  have := total_lt fit h n
  rw [total, Nat.add_comm, Nat.add_mul_div_right _ _ (by omega), Nat.div_eq_of_lt this, Nat.zero_add]

theorem unique (hf : Valid W f) (hg : Valid W g) : ∀ n, W.total f n = W.total g n → ∀ i < n, f i = g i
  | 0, _ => by omega
  | n + 1, e => by
    have same : f n = g n := by rw [← top fit hf, e, top fit hg]
    exact Nat.forall_lt_succ_right.mpr ⟨unique hf hg n (by simpa [total, same] using e), same⟩

theorem exists_digits : ∀ n x, x < W.weight (n + 1) → ∃ f, Valid W f ∧ (∀ i, n ≤ i → f i = 0) ∧ W.total f n = x
  | 0, x, h => ⟨fun _ => 0, ⟨by grind, by have := fit.grows; grind⟩, by simp, by simp [weight] at h; simp [total, h]⟩
  | n + 1, x, h => by
    have ⟨rise, pos⟩ := rises fit n
    have whole := Nat.div_add_mod' x (W.weight (n + 1))
    obtain ⟨f, valid, zero, sum⟩ := exists_digits n _ (Nat.mod_lt x (by omega))
    have small : x / W.weight (n + 1) < W.a + 1 := Nat.div_lt_of_lt_mul (by rw [step fit] at h; grind)
    have next (i) (e : n = i + 1) (most : x / W.weight (n + 1) = W.a) : f i = 0 := by
      subst e
      rw [← top fit valid, sum]
      exact Nat.div_eq_of_lt (by rw [step fit] at h; rw [most] at whole; omega)
    have last (e : n = 0) : x / W.weight (n + 1) < W.a + W.before := by simpa [e, weight, fit.b] using h
    have : 0 < W.a := by have := fit.grows; have := fit.before; omega
    generalize x / W.weight (n + 1) = d at *
    refine ⟨fun i => if i = n then d else f i, ⟨fun i => ?_, by have := valid.2; grind⟩, by grind, ?_⟩
    · have := valid.1 i; have := zero (i + 1); have := next i; grind
    · rw [total, total_congr (g := f) n (by grind), sum]; simpa using whole

theorem digits (x : Nat) : ∃ f, Valid W f ∧ (∀ i, x ≤ i → f i = 0) ∧ W.total f x = x :=
  exists_digits fit x x (rises fit x).2

end Ostrowski

open Ostrowski in
/-- Fibonacci's numeration is `ostrowski 1 1 1`, and Pell's is `ostrowski 2 0 2`. -/
noncomputable def ostrowski (a before bits : Nat) (h : before ≤ 1 ∧ 1 < a + before := by decide) : Numeration :=
  have fit : Fit ⟨a, 1, before⟩ := ⟨rfl, h.1, h.2⟩
  { toWeights := ⟨a, 1, before⟩
    base := a + 1
    bits := bits
    memory := 2
    kind := fun d => if d = a then 1 else 0
    room := fun kind => if kind = 1 then 1 else a + 1
    ends := fun kind => Nat.ble kind before
    digit := fun x => (digits fit x).choose
    kind_lt := by grind
    kind_zero := ⟨by grind, by simp⟩
    room_within := by grind
    valid := fun x i => by have := (digits fit x).choose_spec.1.1 i; grind
    last := fun x => by have := (digits fit x).choose_spec.1.2; simp only [Nat.ble_eq]; grind
    zero := fun x => (digits fit x).choose_spec.2.1
    value := fun x n h => (total_padded (digits fit x).choose_spec.2.1 h).trans (digits fit x).choose_spec.2.2
    onto := fun n f room last zero => by
      have valid : Valid ⟨a, 1, before⟩ f :=
        ⟨fun i => by have := room i; grind, by have := room 0; simp only [Nat.ble_eq] at last; grind⟩
      refine ⟨total ⟨a, 1, before⟩ f n, fun i => ?_⟩
      generalize e : total ⟨a, 1, before⟩ f n = y
      obtain ⟨valid', zero', sum⟩ := (digits fit y).choose_spec
      refine unique fit valid' valid (y + n + i + 1) ?_ i (by omega)
      rw [total_padded zero' (by omega), sum, total_padded zero (by omega), e] }

end Checker
