/-! Ways to write numbers. An automaton reads their digits, the most significant first. -/

namespace Checker

/-- Each weight is `a` times the one before and `b` times the one before that. -/
structure Weights where
  a : Nat
  b : Nat
  /-- What stands for a weight before that of the units. -/
  before : Nat

/-- `W.weight (i + 1)` is the weight of place `i`. -/
def Weights.weight (W : Weights) : Nat → Nat
  | 0 => W.before
  | 1 => 1
  | i + 2 => W.a * W.weight (i + 1) + W.b * W.weight i

/-- The number that the last `n` digits stand for. -/
def Weights.total (W : Weights) (digit : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => digit n * W.weight (n + 1) + W.total digit n

export Weights (weight total)

structure Numeration extends Weights where
  /-- The number of different digits, and how many bits one takes. -/
  base : Nat
  bits : Nat
  /-- Each digit is of one of `memory` kinds. By its kind, the next is below `room`, and a word may end or not. -/
  memory : Nat
  kind : Nat → Nat
  room : Nat → Nat
  ends : Nat → Bool
  digit : Nat → Nat → Nat
  kind_lt : ∀ d, kind d < memory
  kind_zero : kind 0 = 0 ∧ ends 0 = true
  room_within : ∀ k, 0 < room k ∧ room k ≤ base
  valid : ∀ x i, digit x i < room (kind (digit x (i + 1)))
  last : ∀ x, ends (kind (digit x 0)) = true
  zero : ∀ x i, x ≤ i → digit x i = 0
  value : ∀ x n, x ≤ n → toWeights.total (digit x) n = x
  onto : ∀ n (f : Nat → Nat), (∀ i, f i < room (kind (f (i + 1)))) → ends (kind (f 0)) = true →
    (∀ i, n ≤ i → f i = 0) → ∃ y, ∀ i, digit y i = f i

theorem Numeration.memory_pos (N : Numeration) : 0 < N.memory := Nat.zero_lt_of_lt (N.kind_lt 0)

theorem Numeration.digit_lt (N : Numeration) (x i : Nat) : N.digit x i < N.base :=
  Nat.lt_of_lt_of_le (N.valid x i) (N.room_within _).2

/-- Any digit that may come next does so in some number. -/
theorem Numeration.change (N : Numeration) (x n d : Nat) (h : d < N.room (N.kind (N.digit x (n + 1))))
    (last : n = 0 → N.ends (N.kind d) = true) :
    ∃ y, N.digit y n = d ∧ ∀ i, n < i → N.digit y i = N.digit x i := by
  obtain ⟨y, hy⟩ := N.onto (x + n + 1) (fun i => if i < n then 0 else if i = n then d else N.digit x i)
    (fun i => by have := N.valid x i; have := fun k => (N.room_within k).1; grind)
    (by have := N.kind_zero; grind) (fun i hi => by have := N.zero x i; grind)
  exact ⟨y, by grind, by grind⟩

private theorem weight_radix (k : Nat) : ∀ i, weight ⟨k, 0, 1⟩ (i + 1) = k ^ i
  | 0 => rfl
  | i + 1 => by simp [weight, weight_radix k i, Nat.pow_succ, Nat.mul_comm]

private theorem lt_pow {k x i : Nat} (hk : 1 < k) (h : x ≤ i) : x < k ^ i :=
  Nat.lt_of_le_of_lt h (Nat.lt_pow_self hk)

/-- The usual digits in base `k`. -/
def radix (k bits : Nat) (hk : 1 < k := by decide) : Numeration where
  base := k
  bits := bits
  memory := 1
  kind _ := 0
  room _ := k
  ends _ := true
  toWeights := ⟨k, 0, 1⟩
  digit x i := x / k ^ i % k
  kind_lt _ := Nat.one_pos
  kind_zero := ⟨rfl, rfl⟩
  room_within _ := by omega
  valid x i := Nat.mod_lt _ (by omega)
  last _ := rfl
  zero x i h := by simp [Nat.div_eq_of_lt (lt_pow hk h)]
  value x n h := by
    have : ∀ n, total ⟨k, 0, 1⟩ (fun i => x / k ^ i % k) n = x % k ^ n := by
      intro n
      induction n with
      | zero => simp [total, Nat.mod_one]
      | succ n ih => simp only [total, ih, weight_radix, Nat.mod_pow_succ]; grind
    rw [this, Nat.mod_eq_of_lt (lt_pow hk h)]
  onto n := by
    induction n with
    | zero => exact fun f _ _ h => ⟨0, fun i => by simp [h i]⟩
    | succ n ih =>
      intro f valid _ zero
      obtain ⟨y, hy⟩ := ih (fun i => f (i + 1)) (fun i => valid _) rfl (fun i _ => zero _ (by omega))
      have last : f 0 < k := valid 0
      refine ⟨f 0 + k * y, fun i => ?_⟩
      cases i with
      | zero => simp [Nat.mod_eq_of_lt last]
      | succ i =>
        rw [Nat.pow_succ, Nat.mul_comm _ k, ← Nat.div_div_eq_div_mul,
          Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt last, Nat.zero_add, hy]

def binary : Numeration := radix 2 1

end Checker
