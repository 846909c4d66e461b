/-! Ways to write numbers. An automaton reads their digits, the most significant first. -/

namespace Checker

/-- `weight a b (i + 1)` is the weight of place `i`. -/
def weight (a b : Nat) : Nat → Nat
  | 0 | 1 => 1
  | i + 2 => a * weight a b (i + 1) + b * weight a b i

/-- The number that the last `n` digits stand for. -/
def total (a b : Nat) (digit : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => digit n * weight a b (n + 1) + total a b digit n

structure Numeration where
  /-- The number of different digits, and how many bits one takes. -/
  base : Nat
  bits : Nat
  /-- A digit leaves its remainder by this to the next, which has that much less room. -/
  memory : Nat
  /-- The recurrence of the weights. -/
  a : Nat
  b : Nat
  digit : Nat → Nat → Nat
  memory_pos : 0 < memory
  valid : ∀ x i, digit x (i + 1) % memory + digit x i < base
  zero : ∀ x i, x ≤ i → digit x i = 0
  value : ∀ x n, x ≤ n → total a b (digit x) n = x
  onto : ∀ n (f : Nat → Nat), (∀ i, f (i + 1) % memory + f i < base) → (∀ i, n ≤ i → f i = 0) →
    ∃ y, ∀ i, digit y i = f i

/-- Any digit that may come next does so in some number. -/
theorem Numeration.change (N : Numeration) (x n d : Nat)
    (h : N.digit x (n + 1) % N.memory + d < N.base) :
    ∃ y, N.digit y n = d ∧ ∀ i, n < i → N.digit y i = N.digit x i := by
  have := Nat.mod_le d N.memory
  obtain ⟨y, hy⟩ := N.onto (x + n + 1) (fun i => if i < n then 0 else if i = n then d else N.digit x i)
    (fun i => by have := N.valid x i; have := Nat.zero_mod N.memory; grind)
    (fun i hi => by have := N.zero x i; grind)
  exact ⟨y, by grind, by grind⟩

private theorem weight_radix (k : Nat) : ∀ i, weight k 0 (i + 1) = k ^ i
  | 0 => rfl
  | i + 1 => by simp [weight, weight_radix k i, Nat.pow_succ, Nat.mul_comm]

private theorem lt_pow {k x i : Nat} (hk : 1 < k) (h : x ≤ i) : x < k ^ i :=
  Nat.lt_of_le_of_lt h (Nat.lt_pow_self hk)

/-- The usual digits in base `k`. -/
def radix (k bits : Nat) (hk : 1 < k := by decide) : Numeration where
  base := k
  bits := bits
  memory := 1
  a := k
  b := 0
  digit x i := x / k ^ i % k
  memory_pos := Nat.one_pos
  valid x i := by simpa [Nat.mod_one] using Nat.mod_lt _ (by omega)
  zero x i h := by simp [Nat.div_eq_of_lt (lt_pow hk h)]
  value x n h := by
    have : ∀ n, total k 0 (fun i => x / k ^ i % k) n = x % k ^ n := by
      intro n
      induction n with
      | zero => simp [total, Nat.mod_one]
      | succ n ih => simp only [total, ih, weight_radix, Nat.mod_pow_succ]; grind
    rw [this, Nat.mod_eq_of_lt (lt_pow hk h)]
  onto n := by
    induction n with
    | zero => exact fun f _ h => ⟨0, fun i => by simp [h i]⟩
    | succ n ih =>
      intro f valid zero
      obtain ⟨y, hy⟩ := ih (fun i => f (i + 1)) (fun i => valid _) (fun i _ => zero _ (by omega))
      have last : f 0 < k := by have := valid 0; omega
      refine ⟨f 0 + k * y, fun i => ?_⟩
      cases i with
      | zero => simp [Nat.mod_eq_of_lt last]
      | succ i =>
        rw [Nat.pow_succ, Nat.mul_comm _ k, ← Nat.div_div_eq_div_mul,
          Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt last, Nat.zero_add, hy]

def binary : Numeration := radix 2 1

end Checker
