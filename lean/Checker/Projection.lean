import Checker.Product

/-! That one automaton says that some number completes a tuple of another.

The digits of that number are guessed. A *guess* is a state of the other automaton with the kind
of the last digit. The certificate is the set of the pairs of a state of the result and
the set of guesses that go with it, one bit for each. -/

namespace Checker

/-- Some bit of a set. `Nat.log2` would take the kernel a step for each place. But if the lowest bit
is `2 ^ t`, then `(2 ^ (16 * t) - 1) / 65535` has `t` ones in base 65536, whose sum is a remainder. -/
noncomputable def member (set : Nat) : Nat :=
  let lowest := Nat.xor set (Nat.land set (Nat.sub set (nat_lit 1)))
  force (Nat.mod (Nat.div (Nat.pow lowest (nat_lit 16)) (nat_lit 65535)) (nat_lit 65535)) fun t =>
    Bool.rec set.log2 t (Nat.beq (Nat.mod (Nat.shiftRight set t) (nat_lit 2)) (nat_lit 1))

theorem testBit_member {set : Nat} (h : set ≠ 0) : set.testBit (member set) := by
  have right (t) : set.testBit (Bool.rec (motive := fun _ => Nat) set.log2 t (Nat.beq (set >>> t % 2) 1)) := by
    cases e : Nat.beq (set >>> t % 2) 1
    · exact Nat.testBit_log2 h
    · simpa [Nat.testBit_eq_decide_div_mod_eq, Nat.shiftRight_eq_div_pow] using e
  rw [member, force_eq]
  exact right _

/-- The bitwise or of `each t`, for the bits `t` of a set. -/
noncomputable def union (each : Nat → Nat) (fuel : Nat) : Nat → Nat :=
  fuel.rec (fun _ => 0) fun _ rest set =>
    Bool.rec
      (force (member set) fun t => Nat.lor (each t) (rest (Nat.xor set (Nat.pow (nat_lit 2) t))))
      (nat_lit 0) (Nat.beq set (nat_lit 0))

theorem testBit_union (each : Nat → Nat) (p : Nat) : ∀ fuel set, set ≤ fuel →
    ((union each fuel set).testBit p ↔ ∃ t, set.testBit t ∧ (each t).testBit p)
  | 0, set, h => by simp [show set = 0 by omega, show union each 0 0 = 0 from rfl]
  | fuel + 1, 0, _ => by simp [show union each (fuel + 1) 0 = 0 from rfl]
  | fuel + 1, n + 1, h => by
    have step : union each (fuel + 1) (n + 1) =
        each (member (n + 1)) ||| union each fuel ((n + 1) ^^^ 2 ^ member (n + 1)) := by
      simp only [union, force_eq]; rfl
    have own : (n + 1).testBit (member (n + 1)) := testBit_member n.succ_ne_zero
    generalize member (n + 1) = t at *
    have less : (n + 1) ^^^ 2 ^ t < n + 1 :=
      Nat.lt_of_le_of_ne (Nat.le_of_testBit fun j => by by_cases e : t = j <;> simp_all)
        fun e => by simpa [own] using congrArg (·.testBit t) e
    rw [step, Nat.testBit_or, Bool.or_eq_true, testBit_union each p fuel _ (by omega)]
    constructor
    · rintro (h | ⟨j, h, h'⟩)
      · exact ⟨t, own, h⟩
      · exact ⟨j, by by_cases e : t = j <;> simp_all, h'⟩
    · rintro ⟨j, h, h'⟩
      by_cases e : t = j
      · exact .inl (e ▸ h')
      · exact .inr ⟨j, by simp [h, e], h'⟩

namespace Numeration
variable (N : Numeration)

/-- The guess after `guess`, where the unknown number has the digit `d`. -/
noncomputable def guessAfter (A : Use) (guess d : Nat) (digits : List Nat) : Nat :=
  N.next A.automaton (guess / N.memory) (pick (d :: digits) A.places) * N.memory + N.kind d

/-- Whether the word of a guess may end here, and is accepted. -/
def final (A : Use) (guess : Nat) : Bool := A.automaton.accepts (guess / N.memory) && N.ends (guess % N.memory)

/-- Whether some digits lead from a guess to a state that accepts. -/
def Completes (A : Use) (xs : List Nat) : Nat → Nat → Prop
  | 0, guess => N.final A guess
  | n + 1, guess => ∃ d, d < N.room (guess % N.memory) ∧ Completes A xs n (N.guessAfter A guess d (N.digits xs n))

theorem guess_parts (q d : Nat) :
    (q * N.memory + N.kind d) / N.memory = q ∧ (q * N.memory + N.kind d) % N.memory = N.kind d := by
  rw [Nat.add_comm, Nat.add_mul_div_right _ _ N.memory_pos, Nat.div_eq_of_lt (N.kind_lt d)]
  simp [Nat.mod_eq_of_lt (N.kind_lt d)]

theorem completes_of_run (A : Use) (xs : List Nat) (y n q : Nat)
    (h : N.run A.automaton (pick (y :: xs) A.places) n q) :
    N.Completes A xs n (q * N.memory + N.kind (N.digit y n)) := by
  induction n generalizing q with
  | zero => simpa only [Completes, final, N.guess_parts, run, N.last, Bool.and_true] using h
  | succ n ih =>
    refine ⟨N.digit y n, by simpa only [N.guess_parts] using N.valid y n, ?_⟩
    rw [run, digits_pick] at h
    simpa only [guessAfter, N.guess_parts, digits, List.map_cons] using ih _ h

theorem run_of_completes (A : Use) (xs : List Nat) (n guess x : Nat)
    (fits : N.kind (N.digit x n) = guess % N.memory) (h : N.Completes A xs n guess) :
    ∃ y, (∀ i, n ≤ i → N.digit y i = N.digit x i) ∧
      N.run A.automaton (pick (y :: xs) A.places) n (guess / N.memory) := by
  induction n generalizing guess x with
  | zero => exact ⟨x, fun _ _ => rfl, (Bool.and_eq_true_iff.mp h).1⟩
  | succ n ih =>
    obtain ⟨d, room, h⟩ := h
    obtain ⟨z, own, above⟩ := N.change x n d (fits ▸ room) fun e => by
      subst e; simpa only [guessAfter, N.guess_parts] using (Bool.and_eq_true_iff.mp h).2
    obtain ⟨y, same, run⟩ := ih _ z (by simp only [guessAfter, N.guess_parts, own]) h
    refine ⟨y, fun i hi => (same i (by omega)).trans (above i hi), ?_⟩
    rw [Numeration.run, digits_pick, digits, List.map_cons, same n (Nat.le_refl n), own]
    simpa only [guessAfter, N.guess_parts, digits] using run

/-- The masks with one more track before the others, which has the digit `d`. -/
def sourceWith (S : Shape) (d : Nat) : Nat → Nat → Nat
  | 0, bit => if d.testBit bit then S.fill S.largest else 0
  | track + 1, bit => N.source S track bit

theorem gives_with {S : Shape} {letter : Nat} {digits : List Nat}
    (h : N.Gives S (N.source S) letter digits) (d : Nat) : N.Gives S (N.sourceWith S d) letter (d :: digits) := by
  refine ⟨h.1, fun track bit hb j hj => ?_⟩
  cases track with
  | zero => cases e : d.testBit bit <;> simp [sourceWith, e, S.testBit_fill h.1 hj, Shape.largest, hj]
  | succ track => simpa [sourceWith] using h.2 track bit hb j hj

/-- A state of `C` takes the first `w` bits of a field, and the set of guesses the others. -/
noncomputable def pairRow (S : Shape) (w : Nat) (A C : Use) (state : Nat) : Nat :=
  Nat.lor (force (Nat.mod state (2 ^ w)) (N.row S C.automaton (fun q => q) (N.source S) C.places))
    (union (fun guess =>
      force (2 ^ (N.room (guess % N.memory)) - 1) fun room => union (fun d =>
        force (Nat.div guess N.memory) (N.row S A.automaton (fun q => 2 ^ (q * N.memory + N.kind d + w))
          (N.sourceWith S d) A.places)) room room) (salted (Nat.shiftRight state w)) (Nat.shiftRight state w))

noncomputable def afterZeros (S : Shape) (row : Nat → Nat) : Nat → Nat → Nat
  | 0, state => state
  | zeros + 1, state => force (field S.width (row state) 0) (afterZeros S row zeros)

/-- The unknown number may have `zeros` more digits than the others. -/
noncomputable def isProjection (tracks w zeros : Nat) (A C : Use) (set part : States) : Bool :=
  let S := N.shape (w + A.automaton.states * N.memory + 1) tracks
  N.usable 20 A && N.usable w C && force (afterZeros S (N.pairRow S w A C) zeros (2 ^ w)) set.has &&
  S.closed set part
    (fun state =>
      (union (fun guess => (N.final A guess).toNat) (salted (Nat.shiftRight state w)) (Nat.shiftRight state w)).testBit 0 ==
        force (Nat.mod state (2 ^ w)) C.automaton.accepts)
    (N.pairRow S w A C)

variable {N}

theorem field_pairRow {S : Shape} {w letter : Nat} {digits : List Nat} {A C : Use}
    (gives : N.Gives S (N.source S) letter digits) (width : S.width = w + A.automaton.states * N.memory + 1)
    (hA : N.usable 20 A = true) (hC : N.usable w C = true) (state : Nat) :
    field S.width (N.pairRow S w A C state) letter % 2 ^ w = N.next C.automaton (state % 2 ^ w) (pick digits C.places) ∧
    ∀ t, (field S.width (N.pairRow S w A C state) letter >>> w).testBit t ↔
      ∃ guess, (state >>> w).testBit guess ∧ ∃ d, d < N.room (guess % N.memory) ∧ N.guessAfter A guess d digits = t := by
  have room (guess d) : N.guessAfter A guess d digits + w < S.width := by
    simp only [usable, Bool.and_eq_true] at hA
    have := Nat.mul_le_mul_right N.memory (Nat.succ_le_of_lt (next_lt hA.1 (guess / N.memory) (pick (d :: digits) A.places)))
    have := N.kind_lt d
    simp only [guessAfter]; grind
  have bit {source digits} (gives : N.Gives S source letter digits) (B code places q j) (hj : j < S.width) :
      (N.row S B code source places q).testBit (S.width * letter + j) = (code (N.next B q (pick digits places))).testBit j := by
    simpa [testBit_field, hj] using congrArg (·.testBit j) (field_row gives B code places q)
  have small := usable_lt hC (state % 2 ^ w) (pick digits C.places)
  have all (j) (hj : j < S.width) : (N.pairRow S w A C state).testBit (S.width * letter + j) ↔
      (N.next C.automaton (state % 2 ^ w) (pick digits C.places)).testBit j ∨
      ∃ guess, (state >>> w).testBit guess ∧ ∃ d, d < N.room (guess % N.memory) ∧ N.guessAfter A guess d digits + w = j := by
    simp only [pairRow, force_eq, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, testBit_union _ _ _ _ (Nat.le_refl _),
      testBit_union _ _ _ _ (le_salted _),
      bit gives _ _ _ _ _ hj, bit (N.gives_with gives _) _ _ _ _ _ hj, Nat.testBit_two_pow_sub_one, Nat.testBit_two_pow,
      decide_eq_true_eq]
    rfl
  have high (j) (h : w ≤ j) := Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by decide) h))
  constructor
  · refine Nat.eq_of_testBit_eq fun j => Bool.eq_iff_iff.mpr ?_
    simp only [Nat.testBit_mod_two_pow, testBit_field, Bool.and_eq_true, decide_eq_true_eq]
    by_cases hj : j < w
    · rw [all j (by omega)]; grind
    · simp [hj, high j (by omega)]
  · intro t
    rw [Nat.testBit_shiftRight, testBit_field, Bool.and_eq_true, decide_eq_true_eq]
    by_cases ht : w + t < S.width
    · rw [all _ ht, high _ (by omega)]
      simp only [ht, true_and, Bool.false_eq_true, false_or, Nat.add_comm _ w, Nat.add_right_inj]
    · exact ⟨fun h => absurd h.1 ht, fun ⟨guess, _, d, _, e⟩ => by have := room guess d; omega⟩

theorem projection {tracks w zeros : Nat} {A C : Use} {set : States}
    (ok : N.isProjection tracks w zeros A C set set = true) (xs : List Nat) (length : xs.length = tracks) :
    N.Holds C.automaton (pick xs C.places) ↔ ∃ y, N.Holds A.automaton (pick (y :: xs) A.places) := by
  subst length
  simp only [isProjection, Bool.and_eq_true, force_eq] at ok
  obtain ⟨⟨⟨hA, hC⟩, start⟩, closed⟩ := ok
  have gives := N.gives (w + A.automaton.states * N.memory + 1) xs
  have width : (N.shape (w + A.automaton.states * N.memory + 1) xs.length).width = w + A.automaton.states * N.memory + 1 := rfl
  generalize N.shape _ _ = S at *
  let Agrees (n state : Nat) := N.run C.automaton (pick xs C.places) n (state % 2 ^ w) ↔
    ∃ guess, (state >>> w).testBit guess ∧ N.Completes A xs n guess
  have step (n state) : Agrees n (field S.width (N.pairRow S w A C state) (N.letter (N.digits xs n))) →
      Agrees (n + 1) state := by
    obtain ⟨first, second⟩ := field_pairRow (gives n) width hA hC state
    simp only [Agrees, first, second, run, digits_pick, Completes]
    refine fun h => h.trans ⟨?_, ?_⟩
    · rintro ⟨_, ⟨guess, has, d, room, rfl⟩, h⟩; exact ⟨guess, has, d, room, h⟩
    · rintro ⟨guess, has, d, room, h⟩; exact ⟨_, ⟨guess, has, d, room, rfl⟩, h⟩
  have inSet := Shape.closed_sound closed (Agrees := Agrees) (fun n => (gives n).1) (fun state good => by
    have := testBit_union (fun guess => (N.final A guess).toNat) 0 _ _ (le_salted (state >>> w))
    simp only [beq_iff_eq] at good
    refine (Iff.of_eq (congrArg (· = true) good.symm)).trans (this.trans ?_)
    simp only [Nat.testBit_bool_toNat, Completes, decide_true, Bool.true_and]) step
  have padded (n) (fits : N.Fits xs n) (zeros state) :
      Agrees n (afterZeros S (N.pairRow S w A C) zeros state) → Agrees (n + zeros) state := by
    induction zeros generalizing state with
    | zero => exact id
    | succ zeros ih =>
      have blank (k) : N.letter (List.replicate k 0) = 0 := by induction k <;> simp_all [letter, List.replicate]
      refine fun h => step (n + zeros) state (ih _ ?_)
      rw [afterZeros, force_eq] at h
      rwa [fits.digits (by omega), blank]
  have long (n) (h : xs.sum ≤ n) : N.Holds C.automaton (pick xs C.places) ↔ N.Completes A xs (n + zeros) 0 := by
    have := padded n (N.fits h) zeros _ (inSet n _ start)
    rw [usable_iff hC (N.fits (n := n + zeros) (by omega))]
    simpa [Agrees, Nat.shiftRight_eq_div_pow, Nat.div_self (Nat.two_pow_pos w), Nat.testBit_one_eq_true_iff_self_eq_zero] using this
  constructor
  · intro h
    obtain ⟨y, same, run⟩ := N.run_of_completes A xs _ 0 0 (by rw [N.zero 0 _ (Nat.zero_le _), N.kind_zero.1, Nat.zero_mod]) ((long _ (Nat.le_refl _)).mp h)
    have fits : N.Fits (y :: xs) (xs.sum + zeros) := List.forall_mem_cons.mpr
      ⟨fun i hi => (same i hi).trans (N.zero 0 i (Nat.zero_le _)), N.fits (by omega)⟩
    exact ⟨y, (usable_iff hA fits).mpr (by simpa using run)⟩
  · rintro ⟨y, h⟩
    have run := (usable_iff hA (N.fits (xs := y :: xs) (n := y + xs.sum + zeros) (by simp))).mp h
    refine (long (y + xs.sum) (by omega)).mpr ?_
    simpa [N.zero y (y + xs.sum + zeros) (by omega), N.kind_zero] using N.completes_of_run A xs y _ _ run

end Numeration
end Checker
