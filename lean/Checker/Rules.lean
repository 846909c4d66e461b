import Checker.Projection
import Checker.Linear

/-! From the meanings of some automata to the meaning of another. Each rule takes the numbers that
are in play, and the hypotheses about `pick` are all true by `rfl`. -/

namespace Checker
namespace Numeration
variable {N : Numeration} {P Q : Prop} {tracks w zeros : Nat} {A B C : Use} {set : States}

theorem isProduct_splits {op} : Splits (N.isProduct op tracks w A B C set) :=
  Splits.and (Splits.and (splits_all _) _) _

theorem isProjection_splits : Splits (N.isProjection tracks w zeros A C set) :=
  Splits.and (Splits.and (splits_all _) _) _

theorem not_rule {A : Automaton} {xs : List Nat} (h : N.Holds A xs ↔ P) : N.Holds A.not xs ↔ ¬ P :=
  holds_not.trans (not_congr h)

/-- What a connective makes of two truth values. -/
class Connective (op : Bool → Bool → Bool) (meaning : outParam (Prop → Prop → Prop)) : Prop where
  agrees : ∀ a b : Bool, op a b ↔ meaning a b

def implies (a b : Bool) : Bool := !a || b
def same (a b : Bool) : Bool := a == b

instance : Connective and And := ⟨by decide⟩
instance : Connective or Or := ⟨by decide⟩
instance : Connective implies (fun P Q => P → Q) := ⟨by decide⟩
instance : Connective same Iff := ⟨by decide⟩

theorem product_rule {op meaning} [own : Connective op meaning] (ok : N.isProduct op tracks w A B C set set = true)
    (xs : List Nat) (length : xs.length = tracks) (first : N.Holds A.automaton (pick xs A.places) ↔ P)
    (second : N.Holds B.automaton (pick xs B.places) ↔ Q) : N.Holds C.automaton (pick xs C.places) ↔ meaning P Q := by
  obtain ⟨a, b, ha, hb, hc⟩ := product ok xs length
  rw [hc, own.agrees, propext (ha.symm.trans first), propext (hb.symm.trans second)]

theorem left_known {op meaning} [own : Connective op meaning] {A : Automaton} {H : Prop} (first : N.Holds A [] ↔ P)
    (second : H ↔ Q) (ok : ∀ b, op (A.accepts 0) b = b) : H ↔ meaning P Q := by
  classical
  have := own.agrees (A.accepts 0) (decide H)
  rw [← propext first, ← propext second]
  simpa [ok, Holds, run] using this

theorem right_known {op meaning} [own : Connective op meaning] {A : Automaton} {H : Prop} (first : H ↔ P)
    (second : N.Holds A [] ↔ Q) (ok : ∀ b, op b (A.accepts 0) = b) : H ↔ meaning P Q := by
  classical
  have := own.agrees (decide H) (A.accepts 0)
  rw [← propext first, ← propext second]
  simpa [ok, Holds, run] using this

theorem exists_rule {P : Nat → Prop} (ok : N.isProjection tracks w zeros A C set set = true) (xs : List Nat)
    (length : xs.length = tracks) (body : ∀ y, N.Holds A.automaton (pick (y :: xs) A.places) ↔ P y) :
    N.Holds C.automaton (pick xs C.places) ↔ ∃ y, P y :=
  (projection ok xs length).trans (exists_congr body)

theorem exists_idle {H : Prop} {P : Nat → Prop} (body : ∀ y, H ↔ P y) : H ↔ ∃ y, P y :=
  ⟨fun h => ⟨0, (body 0).mp h⟩, fun ⟨y, h⟩ => (body y).mpr h⟩

theorem forall_rule {P : Nat → Prop} {A : Automaton} {places : List Nat}
    (ok : N.isProjection tracks w zeros ⟨A.not, places⟩ C set set = true) (xs : List Nat) (length : xs.length = tracks)
    (body : ∀ y, N.Holds A (pick (y :: xs) places) ↔ P y) : N.Holds C.automaton.not (pick xs C.places) ↔ ∀ y, P y := by
  simpa using not_rule (exists_rule ok xs length fun y => not_rule (body y))

theorem forall_idle {H : Prop} {P : Nat → Prop} (body : ∀ y, H ↔ P y) : H ↔ ∀ y, P y :=
  ⟨fun h y => (body y).mp h, fun h => (body 0).mpr (h 0)⟩

theorem true_rule {A : Automaton} (ok : A.accepts 0 = true) : N.Holds A [] ↔ True := iff_true_intro ok

theorem false_rule {A : Automaton} (ok : A.accepts 0 = false) : N.Holds A [] ↔ False := by
  simp [Holds, run, ok]

/-- An automaton without tracks has made up its mind. -/
theorem conclude {A : Automaton} (h : N.Holds A [] ↔ P) (ok : A.accepts 0 = true) : P := h.mp ok

/-! Terms that are not linear get a variable. -/

theorem name_nat (P : Nat → Prop) (e : Nat) : (∃ t, t = e ∧ P t) ↔ P e := by simp

theorem name_int (P : Int → Prop) (e : Int) : (∃ p n : Nat, (p : Int) - n = e ∧ P (p - n)) ↔ P e :=
  ⟨fun ⟨_, _, same, h⟩ => same ▸ h, fun h => ⟨e.toNat, (-e).toNat, by rw [Int.toNat_sub_toNat_neg]; exact ⟨rfl, h⟩⟩⟩

theorem ite_rule {α : Type} {c : Prop} {_ : Decidable c} {a b : α} (P : α → Prop) :
    c ∧ P a ∨ ¬ c ∧ P b ↔ P (if c then a else b) := by
  split <;> simp [*]

end Numeration

theorem eq_mod (t a k : Nat) : t + k * (a / k) = a ↔ t = a % k := by
  have := Nat.mod_add_div a k; omega

theorem Int.eq_mod (t a k : Int) : t + k * (a / k) = a ↔ t = a % k := by
  have := Int.emod_def a k; omega

theorem either {P Q R : Prop} (left : P → R) (right : Q → R) : P ∨ Q → R := (·.elim left right)

end Checker
