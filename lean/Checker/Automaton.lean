import Checker.Numeration

/-! Automata that read several numbers side by side, and the relations that they stand for.

What the kernel has to evaluate is written with recursors and with `Nat.add` and the like. It
reduces those much faster than definitions by cases and notation. -/

namespace Checker

/-- Evaluates `n` before it goes on. The kernel remembers what it has reduced, and then meets the
same terms again. -/
noncomputable def force {α : Type} (n : Nat) (next : Nat → α) : α :=
  Nat.rec (next 0) (fun k _ => next (Nat.succ k)) n

@[simp] theorem force_eq {α : Type} (n : Nat) (next : Nat → α) : force n next = next n := by
  cases n <;> rfl

/-- The kernel files a number under its lowest 64 bits, and is slow where many share those. Here
they depend on the whole of `n`. -/
def salted (n : Nat) : Nat :=
  Nat.add (Nat.mul n (nat_lit 0x100000000)) (Nat.mod n (nat_lit 4294967291))

/-- `force` for numbers that may differ only in their high bits. -/
noncomputable def forceWide {α : Type} (n : Nat) (next : Nat → α) : α :=
  force (salted n) fun own => next (Nat.div own (nat_lit 0x100000000))

theorem le_salted (n : Nat) : n ≤ salted n := by
  show n ≤ n * 0x100000000 + n % 4294967291; omega

@[simp] theorem forceWide_eq {α : Type} (n : Nat) (next : Nat → α) : forceWide n next = next n := by
  rw [forceWide, force_eq]
  exact congrArg next (show (n * 0x100000000 + n % 4294967291) / 0x100000000 = n by omega)

/-- An array. Each leaf holds 256 numbers of 20 bits. -/
inductive Table
  | leaf (numbers : Nat)
  | split (first : Nat) (before fromThere : Table)

noncomputable def Table.get (table : Table) : Nat → Nat :=
  table.rec
    (fun numbers i => Nat.land (Nat.shiftRight numbers (Nat.mul (nat_lit 20) (Nat.mod i (nat_lit 256)))) (nat_lit 1048575))
    (fun first _ _ before fromThere i => Bool.rec (before i) (fromThere i) (Nat.ble first i))

/-- It takes the bits of one place one by one, from node to node. Its states are the nodes at which
a place begins, and it starts in state 0. -/
structure Automaton where
  states : Nat
  /-- Bit `b` leads from node `n` to entry `2 * n + b`. -/
  table : Table
  accepts : Nat → Bool

/-- The states that accept are the bits of a number. -/
def Automaton.of (states accepting : Nat) (table : Table) : Automaton :=
  ⟨states, table, fun q => Nat.beq (Nat.land (Nat.shiftRight accepting q) (nat_lit 1)) (nat_lit 1)⟩

def Automaton.not (A : Automaton) : Automaton := { A with accepts := fun q => !A.accepts q }

noncomputable def Automaton.walk (A : Automaton) : List Bool → Nat → Nat
  | [], node => node
  | bit :: bits, node => A.walk bits (A.table.get (2 * node + bit.toNat))

/-- The entries of `xs` at some places. -/
def pick (xs : List Nat) (places : List Nat) : List Nat := places.map (xs.getD · 0)

namespace Numeration
variable (N : Numeration)

def spell (digit : Nat) : List Bool := (List.range N.bits).map digit.testBit

noncomputable def next (A : Automaton) (q : Nat) (digits : List Nat) : Nat :=
  A.walk (digits.flatMap N.spell) q % A.states

def digits (xs : List Nat) (i : Nat) : List Nat := xs.map (N.digit · i)

/-- Whether the last `n` digits of `xs` lead from state `q` to one that accepts. -/
noncomputable def run (A : Automaton) (xs : List Nat) : Nat → Nat → Bool
  | 0, q => A.accepts q
  | n + 1, q => run A xs n (N.next A q (N.digits xs n))

/-- The relation that an automaton stands for. No number has more digits than its own size. -/
def Holds (A : Automaton) (xs : List Nat) : Prop := N.run A xs xs.sum 0 = true

/-- Whether leading zeros on so many tracks make no difference. -/
noncomputable def padded (A : Automaton) (tracks : Nat) : Bool :=
  Nat.beq (N.next A 0 (List.replicate tracks 0)) 0 && Nat.blt 0 A.states

/-- No number has a digit from place `n` on. -/
def Fits (xs : List Nat) (n : Nat) : Prop := ∀ x ∈ xs, ∀ i, n ≤ i → N.digit x i = 0

theorem fits {xs : List Nat} {n : Nat} (h : xs.sum ≤ n) : N.Fits xs n := by
  induction xs with
  | nil => simp [Fits]
  | cons x xs ih =>
    simp only [List.sum_cons] at h
    exact List.forall_mem_cons.mpr ⟨fun i _ => N.zero x i (by omega), ih (by omega)⟩

variable {N}

theorem Fits.pick {xs : List Nat} {n : Nat} (h : N.Fits xs n) (places : List Nat) :
    N.Fits (pick xs places) n := by
  intro x hx i hi
  obtain ⟨k, -, rfl⟩ := List.mem_map.mp hx
  by_cases inside : k < xs.length
  · exact h _ (by simp [inside]) i hi
  · simpa [Nat.not_lt.mp inside] using N.zero 0 i

theorem Fits.digits {xs : List Nat} {n i : Nat} (h : N.Fits xs n) (hi : n ≤ i) :
    N.digits xs i = List.replicate xs.length 0 :=
  List.map_eq_replicate_iff.mpr fun x hx => h x hx i hi

theorem digits_pick (xs places : List Nat) (i : Nat) :
    N.digits (pick xs places) i = pick (N.digits xs i) places := by
  simp only [digits, pick, List.map_map]
  refine List.map_congr_left fun k _ => ?_
  by_cases inside : k < xs.length
  · simp [inside]
  · simpa [Nat.not_lt.mp inside] using N.zero 0 i

theorem next_lt {A : Automaton} {tracks : Nat} (h : N.padded A tracks = true) (q : Nat)
    (digits : List Nat) : N.next A q digits < A.states := by
  simp only [padded, Bool.and_eq_true, Nat.blt_eq] at h
  exact Nat.mod_lt _ h.2

/-- Any length will do that the numbers fit into. -/
theorem holds_iff {A : Automaton} {xs : List Nat} {n : Nat} (pad : N.padded A xs.length = true)
    (h : N.Fits xs n) : N.Holds A xs ↔ N.run A xs n 0 = true := by
  simp only [padded, Bool.and_eq_true, Nat.beq_eq] at pad
  have longer {n m} (h : N.Fits xs n) (le : n ≤ m) : N.run A xs m 0 = N.run A xs n 0 := by
    induction le with
    | refl => rfl
    | step le ih => rw [run, h.digits le, pad.1, ih]
  rw [Holds, ← longer (N.fits (Nat.le_refl _)) (Nat.le_add_right _ n), longer h (Nat.le_add_left _ _)]

theorem run_not (A : Automaton) (xs : List Nat) (n q : Nat) : N.run A.not xs n q = !N.run A xs n q := by
  have walk (bits node) : A.not.walk bits node = A.walk bits node := by
    induction bits generalizing node with
    | nil => rfl
    | cons _ _ ih => exact ih _
  induction n generalizing q with
  | zero => rfl
  | succ n ih => simp only [run, next, ih, walk]; rfl

theorem holds_not {A : Automaton} {xs : List Nat} : N.Holds A.not xs ↔ ¬ N.Holds A xs := by
  simp [Holds, run_not]

end Numeration
end Checker
