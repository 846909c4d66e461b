/-! Square roots of multiples of squares. They rest on the relation `s ≤ m * θ`, where `θ ^ 2 = a * θ + 1`. -/

namespace Checker

/-- A relation is that one if it follows Euclid's algorithm. -/
theorem slope {a : Nat} {R : Nat → Nat → Prop} (pos : 0 < a) (zero : ∀ s, R s 0 → s = 0)
    (low : ∀ s m, s ≤ a * m → R s m) (step : ∀ r m, 0 < r → 0 < m → (R (a * m + r) m ↔ ¬ R m r)) (s m : Nat) :
    R s m ↔ s * s ≤ a * s * m + m * m := by
  suffices (R s m ↔ s * s ≤ a * s * m + m * m) ∧ (0 < m → s * s ≠ a * s * m + m * m) from this.1
  induction s using Nat.strongRecOn generalizing m with | _ s ih
  by_cases small : s ≤ a * m
  · have : s * s ≤ a * s * m := by have := Nat.mul_le_mul_left s small; grind
    exact ⟨iff_of_true (low s m small) (by omega), fun h => by have := Nat.mul_pos h h; omega⟩
  by_cases none : m = 0
  · subst none
    have := Nat.mul_pos (n := s) (m := s) (by omega) (by omega)
    exact ⟨iff_of_false (fun h => by have := zero s h; omega) (by omega), by omega⟩
  obtain ⟨r, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_le small)
  have := Nat.le_mul_of_pos_left m pos
  obtain ⟨same, differs⟩ := ih m (by omega) r
  have := differs (by omega)
  have : (a * m + r) * (a * m + r) = a * (a * m + r) * m + (a * m * r + r * r) := by grind
  rw [step r m (by omega) (by omega), same]
  omega

/-- `sqrt c` is `q / p` times `2 * θ - a`. -/
theorem eq_sqrt {a : Nat} {R : Nat → Nat → Prop} (law : ∀ s m, R s m ↔ s * s ≤ a * s * m + m * m) (c p q t n e : Nat)
    (field : 0 < p ∧ c * (p * p) = (a * a + 4) * (q * q)) (h : e = c * (n * n)) :
    R (p * t + a * q * n) (2 * q * n) ∧ ¬ R (p * (t + 1) + a * q * n) (2 * q * n) ↔ t = e.sqrt := by
  have below (t) : R (p * t + a * q * n) (2 * q * n) ↔ t * t ≤ e := by
    have : (p * t + a * q * n) * (p * t + a * q * n) + p * p * e =
        a * (p * t + a * q * n) * (2 * q * n) + 2 * q * n * (2 * q * n) + p * p * (t * t) := by grind
    rw [law, ← Nat.mul_le_mul_left_iff (Nat.mul_pos field.1 field.1) (n := t * t)]
    omega
  have := Nat.sqrt_le e
  have := Nat.lt_succ_sqrt e
  have order (x y : Nat) (h : x ≤ y) := Nat.mul_le_mul h h
  have := order (t + 1) e.sqrt
  have := order e.sqrt.succ t
  rw [below, below]
  exact ⟨by omega, by rintro rfl; exact ⟨‹_›, Nat.not_le.mpr ‹_›⟩⟩

theorem eq_sqrt_abs (t c : Nat) (n e : Int) (h : e = c * (n * n)) :
    t = (c * (n.natAbs * n.natAbs)).sqrt ↔ t = e.toNat.sqrt := by
  rw [h, ← Int.natAbs_mul_self, ← Int.natCast_mul, Int.toNat_natCast]

end Checker
