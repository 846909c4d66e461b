/-! A parameter as a divisor. A number `x` is carried as `x / m` and `x % m`. -/

namespace Checker
variable {m : Nat}

private theorem split {q r : Nat} (less : r < m) : (m * q + r) / m = q ∧ (m * q + r) % m = r :=
  (Nat.div_mod_unique (by omega)).mpr ⟨by omega, less⟩

theorem exists_divided (pos : 0 < m) (P : Nat → Nat → Prop) :
    (∃ r, r < m ∧ ∃ q, P q r) ↔ ∃ x, P (x / m) (x % m) :=
  ⟨fun ⟨r, less, q, h⟩ => ⟨m * q + r, by rwa [(split less).1, (split less).2]⟩,
   fun ⟨x, h⟩ => ⟨_, Nat.mod_lt x pos, _, h⟩⟩

theorem forall_divided (pos : 0 < m) (P : Nat → Nat → Prop) :
    (∀ r, r < m → ∀ q, P q r) ↔ ∀ x, P (x / m) (x % m) :=
  ⟨fun h x => h _ (Nat.mod_lt x pos) _,
   fun h r less q => by have := h (m * q + r); rwa [(split less).1, (split less).2] at this⟩

/-! A number that stays below the divisor needs no quotient. -/

theorem exists_small (P : Nat → Prop) (small : ∀ x, P x → x < m) : (∃ x, P (x % m)) ↔ ∃ x, P x :=
  ⟨fun ⟨_, h⟩ => ⟨_, h⟩, fun ⟨x, h⟩ => ⟨x, by rwa [Nat.mod_eq_of_lt (small x h)]⟩⟩

theorem forall_small (P : Nat → Prop) (large : ∀ x, m ≤ x → P x) : (∀ x, P (x % m)) ↔ ∀ x, P x :=
  ⟨fun h x => (Nat.lt_or_ge x m).elim (fun less => Nat.mod_eq_of_lt less ▸ h x) (large x), fun h _ => h _⟩

/-! `m * A + B ≤ 0`, where `B` lies between two multiples of `m`, has a case for each carry between them. -/

/-- `P` has the cases up to the carry `c`. -/
structure Carries (m A B c : Int) (P : Prop) : Prop where
  pos : 0 < m
  cases : P ↔ A ≤ c ∧ m * A + B ≤ 0

private theorem mono {m a b : Int} (pos : 0 < m) (h : a ≤ b) : m * a ≤ m * b :=
  Int.mul_le_mul_of_nonneg_left h (by omega)

theorem Carries.first (m A B c : Int) (low : 0 < m ∧ c * m + B ≤ 0) : Carries m A B c (A ≤ c) :=
  ⟨low.1, by have := @mono m A c low.1; grind⟩

theorem Carries.next {m A B c : Int} {P : Prop} (h : Carries m A B c P) (d : Int) (step : d = c + 1 := by decide) :
    Carries m A B d (P ∨ A ≤ d ∧ d * m + B ≤ 0) :=
  ⟨h.pos, by have := @mono m A d h.pos; have := @mono m d A h.pos; rw [h.cases]; grind⟩

theorem Carries.last {m A B c : Int} {P Q : Prop} (h : Carries m A B c P) (high : 0 < c * m + m + B)
    (D : Int) (same : D = m * A + B) (meaning : D ≤ 0 ↔ Q) : P ↔ Q := by
  have := @mono m (c + 1) A h.pos
  rw [h.cases, ← meaning]; grind

theorem div_add_mod (x m : Nat) : (x : Int) = m * (x / m : Nat) + (x % m : Nat) := by
  exact_mod_cast (Nat.div_add_mod x m).symm

/-! Other ways to divide, in terms of `/ m` and `% m` on `Nat`. -/

theorem div_multiple {t a d : Nat} (m c : Nat) (same : d = m * c) : t = a / m / c ↔ t = a / d := by
  rw [same, Nat.div_div_eq_div_mul]

theorem mod_multiple {t a d : Nat} (m c : Nat) (same : d = m * c) : t = a % m + m * (a / m % c) ↔ t = a % d := by
  rw [same, Nat.mod_mul]

/-- An integer becomes natural if a multiple of the divisor is added. -/
theorem int_divided (P : Int → Int → Prop) (a d : Int) (m : Nat) (same : d = m ∧ 0 < m) :
    (∃ x q : Nat, (x : Int) = a + d * q ∧ P ((x / m : Nat) - q) (x % m : Nat)) ↔ P (a / d) (a % d) := by
  obtain ⟨rfl, pos⟩ := same
  have shift (x q : Nat) (e : (x : Int) = a + m * q) : P ((x / m : Nat) - q) (x % m : Nat) ↔ P (a / m) (a % m) := by
    rw [Int.natCast_ediv, Int.natCast_emod, e, Int.add_mul_ediv_left _ _ (by omega), Int.add_mul_emod_self_left,
      Int.add_sub_cancel]
  have : a.natAbs ≤ m * a.natAbs := Nat.le_mul_of_pos_left _ pos
  have e : ((a + m * a.natAbs).toNat : Int) = a + m * a.natAbs := by omega
  exact ⟨fun ⟨x, q, e, h⟩ => (shift x q e).mp h, fun h => ⟨_, _, e, (shift _ _ e).mpr h⟩⟩

end Checker
