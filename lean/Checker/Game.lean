/-! Impartial games: where play ends there is one Grundy function, and four conditions identify it. -/

namespace Checker

/-- All elements meet `f`. Unlike `∀ q ∈ _`, this unfolds on a list that is written out. -/
def Every {P : Type} (f : P → Prop) : List P → Prop
  | [] => True
  | [q] => f q
  | q :: qs => f q ∧ Every f qs

theorem every_iff {P : Type} {f : P → Prop} : ∀ {qs : List P}, Every f qs ↔ ∀ q ∈ qs, f q
  | [] | [_] => by simp [Every]
  | q :: r :: qs => by rw [Every, every_iff, List.forall_mem_cons (a := q)]; simp

/-- The measures, in lexicographic order, are lower at `q` than at `p`. -/
def Lower {P : Type} : List (P → Nat) → P → P → Prop
  | [], _, _ => False
  | [f], q, p => f q < f p
  | f :: fs, q, p => f q < f p ∨ f q = f p ∧ Lower fs q p

theorem lower_wf {P : Type} : ∀ fs : List (P → Nat), WellFounded (Lower fs)
  | [] => ⟨fun _ => ⟨_, fun _ h => h.elim⟩⟩
  | [f] => InvImage.wf f Nat.lt_wfRel.wf
  | f :: g :: fs => by
    refine Subrelation.wf (fun {q p} h => ?_)
      (InvImage.wf (fun p => (f p, p)) (Prod.lex Nat.lt_wfRel ⟨_, lower_wf (g :: fs)⟩).wf)
    exact Prod.lex_def.mpr h

theorem lower_congr {P : Type} {q p r : P} : ∀ {fs : List (P → Nat)}, (∀ f ∈ fs, f r = f p) →
    Lower fs q r → Lower fs q p
  | [], _ => id
  | [f], h => by simp only [Lower, h f (by simp)]; exact id
  | f :: g :: fs, h => by
    simp only [Lower, h f (by simp)]
    exact Or.imp_right (And.imp_right (lower_congr fun f hf => h f (List.mem_cons_of_mem _ hf)))

def IsMex (taken : Nat → Prop) (n : Nat) : Prop := ¬ taken n ∧ ∀ k < n, taken k

theorem IsMex.unique {taken : Nat → Prop} {m n : Nat} (hm : IsMex taken m) (hn : IsMex taken n) : m = n :=
  Nat.le_antisymm (Nat.not_lt.mp fun h => hn.1 (hm.2 n h)) (Nat.not_lt.mp fun h => hm.1 (hn.2 m h))

theorem exists_mex {taken : Nat → Prop} (n : Nat) (h : ¬ taken n) : ∃ m, IsMex taken m := by
  induction n using Nat.strongRecOn with | _ n ih
  by_cases all : ∀ k < n, taken k
  · exact ⟨n, h, all⟩
  · obtain ⟨k, less, free⟩ := by simpa using all
    exact ih k less free

/-- A function is bounded on the lists of one length with a bounded sum. -/
theorem bounded (most : Nat) : ∀ (length : Nat) (f : List Nat → Nat),
    ∃ bound, ∀ xs, xs.length = length → xs.sum ≤ most → f xs ≤ bound
  | 0, f => ⟨f [], fun xs h _ => by simp [List.eq_nil_of_length_eq_zero h]⟩
  | length + 1, f => by
    have below (n) : ∃ bound, ∀ x < n, ∀ xs, xs.length = length → xs.sum ≤ most → f (x :: xs) ≤ bound := by
      induction n with
      | zero => exact ⟨0, by omega⟩
      | succ n ih =>
        obtain ⟨a, ha⟩ := ih
        obtain ⟨b, hb⟩ := bounded most length fun xs => f (n :: xs)
        exact ⟨a + b, by grind⟩
    obtain ⟨bound, h⟩ := below (most + 1)
    exact ⟨bound, fun | x :: xs, _, _ => h x (by grind) xs (by grind) (by grind)⟩

/-- A move leads from one arrangement of a position to a sum of positions. -/
structure Game (P : Type) where
  legal : P → Prop
  same : P → P → Prop
  move : P → List P → Prop
  misere : Bool

namespace Game
variable {P : Type} (G : Game P)

def IsOption (p : P) (qs : List P) : Prop := ∃ r, G.same p r ∧ G.move r qs ∧ ∀ q ∈ qs, G.legal q

def Follows (q p : P) : Prop := G.legal p ∧ ∃ qs, G.IsOption p qs ∧ q ∈ qs

def value (g : P → Nat) (qs : List P) : Nat := (qs.map g).foldr (· ^^^ ·) 0

/-- Under misère play the end counts as a move to the value 0. -/
def Ended (p : P) (v : Nat) : Prop := G.misere = true ∧ v = 0 ∧ ∀ qs, ¬ G.IsOption p qs

def Taken (g : P → Nat) (p : P) (v : Nat) : Prop := (∃ qs, G.IsOption p qs ∧ value g qs = v) ∨ G.Ended p v

def IsGrundy (g : P → Nat) : Prop := ∀ p, G.legal p → IsMex (G.Taken g p) (g p)

/-- What holds of a position holds of its other arrangements. -/
def Respects (f : P → Prop) : Prop := ∀ p r, G.same p r → f p → f r

variable {G}

theorem IsOption.legal {p q : P} {qs : List P} (h : G.IsOption p qs) (member : q ∈ qs) : G.legal q :=
  h.choose_spec.2.2 q member

/-- Condition 1. -/
theorem ends (measure : List (P → Nat)) (legal : G.Respects G.legal)
    (symmetric : Every (fun f => ∀ n, G.Respects (f · = n)) measure)
    (lowers : ∀ p, G.legal p → ∀ qs, G.move p qs → Every G.legal qs → Every (Lower measure · p) qs) :
    WellFounded G.Follows := by
  refine Subrelation.wf (fun {q p} ⟨hp, qs, ⟨r, same, move, all⟩, member⟩ => ?_) (lower_wf measure)
  exact lower_congr (fun f hf => every_iff.mp symmetric f hf _ p r same rfl)
    (every_iff.mp (lowers r (legal p r same hp) qs move (every_iff.mpr all)) q member)

theorem taken_congr {g h : P → Nat} {p : P} (legal : G.legal p) (agree : ∀ q, G.Follows q p → g q = h q) :
    G.Taken g p = G.Taken h p := by
  have (qs) (option : G.IsOption p qs) : value g qs = value h qs := by
    rw [value, value, List.map_congr_left fun q member => agree q ⟨legal, qs, option, member⟩]
  funext v
  simp only [Taken]
  grind

theorem unique (ends : WellFounded G.Follows) {g h : P → Nat} (hg : G.IsGrundy g) (hh : G.IsGrundy h) (p : P) :
    G.legal p → g p = h p := by
  induction p using ends.induction with | _ p ih
  intro legal
  refine (hg p legal).unique ?_
  rw [taken_congr legal fun q follows => ih q follows (follows.2.choose_spec.1.legal follows.2.choose_spec.2)]
  exact hh p legal

/-- The mex exists since a position has only so many options. -/
theorem exists_of_size (ends : WellFounded G.Follows) (size : P → Nat)
    (small : ∀ (f : P → Nat) most, ∃ bound, ∀ p, size p ≤ most → f p ≤ bound)
    (symmetric : ∀ n, G.Respects (size · = n))
    (finite : ∀ p, ∃ most, ∀ qs, G.move p qs → Every G.legal qs → Every (size · ≤ most) qs) :
    ∃ g, G.IsGrundy g := by
  have mex (g p) : ∃ v, IsMex (G.Taken g p) v := by
    obtain ⟨most, near⟩ := small (fun r => (finite r).choose) (size p)
    obtain ⟨bound, low⟩ := small g most
    refine exists_mex (2 ^ bound) ?_
    rintro (⟨qs, ⟨r, same, move, legal⟩, e⟩ | ⟨-, e, -⟩)
    · have sums := every_iff.mp ((finite r).choose_spec qs move (every_iff.mpr legal))
      have := near r (Nat.le_of_eq (symmetric _ p r same rfl))
      suffices value g qs < 2 ^ bound by omega
      clear move legal e
      induction qs with
      | nil => exact Nat.two_pow_pos _
      | cons q qs ih =>
        rw [List.forall_mem_cons] at sums
        exact Nat.xor_lt_two_pow (Nat.lt_of_le_of_lt (low q (by omega)) Nat.lt_two_pow_self) (ih sums.2)
    · simp at e
  classical
  let g := ends.fix fun p below => (mex (fun q => if h : G.Follows q p then below q h else 0) p).choose
  refine ⟨g, fun p legal => ?_⟩
  rw [show g p = _ from ends.fix_eq _ p,
    taken_congr (h := fun q => if _ : G.Follows q p then g q else 0) legal fun q h => by simp [h]]
  exact (mex _ p).choose_spec

theorem exists_grundy (ends : WellFounded G.Follows) (length : Nat) (write : P → List Nat) (read : List Nat → P)
    (faithful : ∀ p, (write p).length = length ∧ read (write p) = p)
    (symmetric : ∀ n, G.Respects fun p => (write p).sum = n)
    (finite : ∀ p, ∃ most, ∀ qs, G.move p qs → Every G.legal qs → Every (fun q => (write q).sum ≤ most) qs) :
    ∃ g, G.IsGrundy g := by
  refine exists_of_size ends (fun p => (write p).sum) (fun f most => ?_) symmetric finite
  obtain ⟨bound, h⟩ := bounded most length (f ∘ read)
  exact ⟨bound, fun p sum => by simpa [faithful] using h (write p) (faithful p).1 sum⟩

/-- A solution gives the parts of a sum values whose xor is `v`. -/
def Sums (solution : P → Nat → Prop) : List P → Nat → Prop
  | [], v => v = 0
  | [q], v => solution q v
  | q :: qs, v => ∃ a, solution q a ∧ ∃ b, Sums solution qs b ∧ v = a ^^^ b

theorem Sums.sound {solution : P → Nat → Prop} {f : P → Prop} {g : P → Nat} : ∀ {qs : List P} {v : Nat},
    Sums solution qs v → (∀ q ∈ qs, ∀ a, solution q a → f q ∧ g q = a) → (∀ q ∈ qs, f q) ∧ value g qs = v
  | [], _, h, _ => by simp_all [Sums, value]
  | [q], v, h, right => by simpa [value] using right q (by simp) v h
  | q :: r :: qs, _, ⟨a, own, b, rest, e⟩, right => by
    rw [List.forall_mem_cons] at *
    obtain ⟨all, sum⟩ := rest.sound right.2
    exact ⟨⟨(right.1 a own).1, all⟩, by rw [e, ← sum, ← (right.1 a own).2]; rfl⟩

/-- An option is known not to have the value `v`. -/
def Differs (solution other : P → Nat → Prop) : List P → Nat → Prop
  | [q], v => other q v
  | qs, v => ∃ w, Sums solution qs w ∧ w ≠ v

variable (G) in
/-- By the solution, the value is taken. -/
def Reaches (solution : P → Nat → Prop) (p : P) (v : Nat) : Prop :=
  (∃ r qs, G.same p r ∧ G.move r qs ∧ Sums solution qs v) ∨ G.Ended p v

/-- Conditions 2 to 4. The solution may speak of a part of the game, or only of the value 0. -/
structure Solves (G : Game P) (solution reaches other : P → Nat → Prop) : Prop where
  legal : ∀ p v, solution p v → G.legal p
  symmetric : ∀ v, G.Respects (solution · v)
  reaches_sound : ∀ p v, reaches p v → G.Reaches solution p v
  other_sound : ∀ q v, other q v → (∃ w, solution q w ∧ w ≠ v) ∨ reaches q v
  changes : ∀ p v, solution p v → ∀ qs, G.move p qs → Every G.legal qs → Differs solution other qs v
  smaller : ∀ p k, (∃ v, solution p v ∧ k < v) → reaches p k
  alive : G.misere = true → ∀ p, solution p 0 → ∃ r qs, G.same p r ∧ G.move r qs ∧ Every G.legal qs

theorem Solves.sound {solution reaches other : P → Nat → Prop} (S : G.Solves solution reaches other)
    (ends : WellFounded G.Follows) {g : P → Nat} (hg : G.IsGrundy g) (p : P) :
    (∀ v, solution p v → g p = v) ∧ (G.legal p → ¬ reaches p (g p)) := by
  induction p using ends.induction with | _ p ih
  have sums {qs v} (legal : G.legal p) (option : G.IsOption p qs) (h : Sums solution qs v) : value g qs = v :=
    (h.sound (f := fun _ => True) fun q member a own => ⟨trivial, (ih q ⟨legal, qs, option, member⟩).1 a own⟩).2
  have legal_parts {qs v} (h : Sums solution qs v) : ∀ q ∈ qs, G.legal q := by
    induction qs, v using Sums.induct with
    | case1 => simp
    | case2 q v => simpa using S.legal q v h
    | case3 q qs v _ ih =>
      rw [Sums] at h
      · obtain ⟨a, own, b, rest, -⟩ := h
        exact List.forall_mem_cons.mpr ⟨S.legal q a own, ih b rest⟩
      · assumption
  have taken {v} (legal : G.legal p) (h : reaches p v) : G.Taken g p v := by
    refine (S.reaches_sound p v h).imp_left fun ⟨r, qs, same, move, own⟩ => ?_
    exact ⟨qs, ⟨r, same, move, legal_parts own⟩, sums legal ⟨r, same, move, legal_parts own⟩ own⟩
  refine ⟨fun v own => ?_, fun legal h => (hg p legal).1 (taken legal h)⟩
  have legal := S.legal p v own
  refine (hg p legal).unique ⟨?_, fun k less => taken legal (S.smaller p k ⟨v, own, less⟩)⟩
  rintro (⟨qs, option, rfl⟩ | ⟨misere, rfl, none⟩)
  · obtain ⟨r, same, move, all⟩ := id option
    have differs := S.changes r _ (S.symmetric _ p r same own) qs move (every_iff.mpr all)
    unfold Differs at differs
    split at differs
    · rename_i q
      obtain ⟨right, wrong⟩ := ih q ⟨legal, _, option, by simp⟩
      rcases S.other_sound q _ differs with ⟨w, h, ne⟩ | h
      · exact ne (by simp [value, right w h])
      · exact wrong (all q (by simp)) (by simpa [value] using h)
    · obtain ⟨w, h, ne⟩ := differs
      exact ne (sums legal option h).symm
  · obtain ⟨r, qs, same, move, all⟩ := S.alive misere p own
    exact none qs ⟨r, same, move, every_iff.mp all⟩

theorem ended {stuck : P → Prop} (misere : G.misere = true) (symmetric : G.Respects stuck)
    (none : ∀ p, stuck p → ∀ qs, G.move p qs → ¬ Every G.legal qs) {p : P} {v : Nat} (h : v = 0 ∧ stuck p) :
    G.Ended p v :=
  ⟨misere, h.1, fun qs ⟨r, same, move, all⟩ => none r (symmetric p r same h.2) qs move (every_iff.mpr all)⟩

/-! The forms in which a statement has it. -/

/-- The moves of a game in which each leaves one position. -/
def single (move : P → P → Prop) (p : P) (qs : List P) : Prop := ∃ q, qs = [q] ∧ move p q

theorem forall_single {move : P → P → Prop} {p : P} {f : List P → Prop} :
    (∀ qs, single move p qs → f qs) ↔ ∀ q, move p q → f [q] :=
  ⟨fun h q move => h _ ⟨q, rfl, move⟩, fun h _ ⟨q, e, move⟩ => e ▸ h q move⟩

variable (G) in
/-- `option` is the relation of a game in which each move leaves one position. -/
def HasOptions (option : P → P → Prop) : Prop := ∀ p qs, G.IsOption p qs ↔ single option p qs

theorem has_options {legal same misere} {move option : P → P → Prop}
    (h : ∀ p q, option p q ↔ ∃ r, same p r ∧ move r q ∧ legal q) :
    HasOptions ⟨legal, same, single move, misere⟩ option := by
  simp only [HasOptions, IsOption, single, h]
  exact fun p qs => ⟨by grind, fun ⟨q, e, r, same, move, legal⟩ => ⟨r, same, ⟨q, e, move⟩, by simpa [e]⟩⟩

variable {option : P → P → Prop}

theorem HasOptions.follows (h : G.HasOptions option) : G.Follows = fun q p => G.legal p ∧ option p q := by
  funext q p
  simp only [Follows, h p, single]
  exact propext (and_congr_right fun _ => ⟨by grind, fun h => ⟨[q], ⟨q, rfl, h⟩, by simp⟩⟩)

theorem HasOptions.taken (h : G.HasOptions option) (g : P → Nat) (p : P) (v : Nat) : G.Taken g p v ↔
    (∃ q, option p q ∧ g q = v) ∨ G.misere = true ∧ v = 0 ∧ ∀ q, ¬ option p q := by
  simp only [Taken, Ended, h p, forall_single (f := fun _ => False)]
  refine or_congr_left ⟨?_, fun ⟨q, option, e⟩ => ⟨[q], ⟨q, rfl, option⟩, by simpa [value]⟩⟩
  rintro ⟨_, ⟨q, rfl, option⟩, e⟩
  exact ⟨q, option, by simpa [value] using e⟩

theorem HasOptions.normal (h : G.HasOptions option) (normal : G.misere = false) (g : P → Nat) :
    G.IsGrundy g ↔ ∀ p, G.legal p → IsMex (fun v => ∃ q, option p q ∧ g q = v) (g p) := by
  simp [IsGrundy, IsMex, h.taken, normal]

theorem HasOptions.misere (h : G.HasOptions option) (misere : G.misere = true) (g : P → Nat) :
    G.IsGrundy g ↔ ∀ p, G.legal p → ((∀ q, ¬ option p q) → g p = 1) ∧
      ((∃ q, option p q) → IsMex (fun v => ∃ q, option p q ∧ g q = v) (g p)) := by
  refine forall_congr' fun p => imp_congr_right fun _ => ?_
  by_cases none : ∀ q, ¬ option p q
  · simp only [IsMex, h.taken, misere, none]
    exact ⟨fun ⟨a, b⟩ => by have := b 1; grind, by grind⟩
  · simp only [IsMex, h.taken, none]
    grind

theorem of_sums {option : P → List P → Prop} (h : ∀ p qs, option p qs ↔ G.IsOption p qs) (normal : G.misere = false) :
    (G.Follows = fun q p => G.legal p ∧ ∃ qs, option p qs ∧ q ∈ qs) ∧
    ∀ g, G.IsGrundy g ↔ ∀ p, G.legal p → IsMex (fun v => ∃ qs, option p qs ∧ value g qs = v) (g p) := by
  simp only [h]
  exact ⟨rfl, by simp [IsGrundy, IsMex, Taken, Ended, normal]⟩

end Game
end Checker
