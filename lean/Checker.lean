import Checker.Ostrowski
import Checker.Roots
import Checker.Rules
import Checker.Bits
import Checker.Multiples
import Checker.Game
import Checker.Finite
import Checker.Piles

-- An automaton is known by its theorem, and is never run by the elaborator.
set_option allowUnsafeReducibility true in
attribute [irreducible] Checker.Numeration.Holds
