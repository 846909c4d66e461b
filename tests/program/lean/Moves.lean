import Lean
open Lean Meta

/-! Evaluates the moves of a `Statement.lean`. The arithmetic is all Lean's own. -/

/-- Parameters and coordinates are tried below the first number, and bound names below the second. -/
def side := 5
def reach := 12

def below (bound : Nat) : Expr := mkApp (mkConst ``List.range) (mkNatLit bound)

/-- A list that stands for the rest of the piles is tried up to this length. -/
def lists : Nat → List (List Nat)
  | 0 => [[]]
  | length + 1 => [] :: (lists length).flatMap fun rest => (List.range side).map (· :: rest)

/-- A proposition as a `Bool`. -/
partial def truth (e : Expr) : MetaM Expr := do
  if e.getAppFn.constName?.any (· matches .str _ "Legal") then
    return ← truth (← whnfCore (← unfoldDefinition e))
  let quantified (f : Name) (body : Expr → Expr) := withLocalDeclD `n Nat.mkType fun n => do
    mkAppM f #[below reach, ← mkLambdaFVars #[n] (← truth (body n))]
  let e ← whnfR e
  if let .forallE _ domain body _ := e then
    if ← isProp domain then return ← mkAppM ``or #[← truth (mkNot domain), ← truth body]
    return ← quantified ``List.all body.instantiate1
  match_expr e with
  | Exists _ p => quantified ``List.any (p.beta #[·])
  | And a b => mkAppM ``and #[← truth a, ← truth b]
  | Or a b => mkAppM ``or #[← truth a, ← truth b]
  | Iff a b => mkAppM ``BEq.beq #[← truth a, ← truth b]
  | Not a => mkAppM ``not #[← truth a]
  | _ => mkDecide e

def numbers : Expr := toTypeExpr (List Nat)
def rows : Expr := toTypeExpr (List (List Nat))

/-- For each way to meet the premises of a constructor, the parameters and the positions that it relates. -/
partial def instances (space : Name) (type : Expr) : MetaM Expr := do
  let provided (conditions : List Expr) (rest : Expr) := conditions.foldrM (init := rest) fun own rest => do
    mkAppM ``cond #[← truth own, rest, ← mkListLit rows []]
  match type with
  | .forallE name domain body info =>
    if ← isProp domain then return ← provided [domain] (← instances space body)
    withLocalDeclD name domain fun n => do
      let rest ← mkLambdaFVars #[n] (← instances space (body.instantiate1 n))
      let values := if domain.isConstOf ``Nat then below (if info.isExplicit then reach else side)
        else mkApp (mkConst ``lists) (mkNatLit 3)
      mkAppM ``List.flatMap #[rest, values]
  | _ =>
    let arguments := type.getAppArgs
    let (parameters, start, result) := (arguments.pop.pop, arguments.pop.back!, arguments.back!)
    let positions := start :: (result.listLit?.map (·.2)).getD [result]
    let tuples ← (parameters :: positions.map (·.getAppArgs)).mapM fun fields => do
      fields.foldrM (init := ← mkListLit Nat.mkType []) fun field rest => do
        mkAppM (if (← inferType field).isConstOf ``Nat then ``List.cons else ``List.append) #[field, rest]
    let legal := positions.map (mkAppN (mkConst (space ++ `Legal)) <| parameters.push ·)
    provided legal (← mkListLit rows [← mkListLit numbers tuples])

/-- Prints a line of JSON. -/
unsafe def printMoves (space : Name) : MetaM Unit := do
  let mut all := []
  for name in (← getConstInfoInduct (space ++ `Move)).ctors do
    let term ← instances space (← getConstInfo name).type
    all := all ++ (← evalExpr (List (List (List Nat))) (← inferType term) term)
  IO.println (toJson all).compress
