import Checker.Derivations
import Checker.Crossings
import Checker.Depths
import Checker.Symmetry

/-! # All the rules as one, for the compiled checker

A theorem that the kernel checks takes only the rules that its proof uses, and so does without this. -/

namespace Prover
variable {P : Problem}

/-- All that reasons.jsonl declares. -/
structure Declared where
  meanings : List Declaration
  derivations : List Derivation
  walls : List Walls
  rivals : List Rivals
  depths : List Depths
  mappings : List Mapping

inductive Reason
  | tautology
  | sum (bounds : List (Nat × Cited))
  | cut (cut : Cut)
  | wall (side r c : Nat) (heading : Heading)
  | crossing (rivals : Nat) (crossing : Crossing)
  | descent (depths vertex : Nat)
  | symmetry (mapping step : Nat)
  | block (solution : Nat)
  | cube

/-- The declarations, ready to be looked up. -/
structure Rules (P : Problem) where
  context : Context P
  scope : Scope
  derived : Index Bound
  walls : Index Walls
  rivals : Index Rivals
  depths : Index (Depths × Index Level)
  steps : Index (Option (Index (List Lit)))
  excused : Index (List Nat)

def Rules.of (T : Tables P) (s : Scope) (d : Declared) : Rules P :=
  let Γ := Context.of T d.meanings
  ⟨Γ, s, resultsOf d.derivations, .ofList d.walls, .ofList d.rivals, levelsOf d.depths,
   clausesOf Γ s d.mappings, .ofList s.excused⟩

def Rules.test (R : Rules P) (F : Falsified) : Reason → Bool
  | .tautology => byTautology F ()
  | .sum bounds => checkSum R.context R.derived.first F bounds
  | .cut cut => cut.check R.context F
  | .wall side r c heading => byWall R.context R.walls F (side, r, c, heading)
  | .crossing rivals crossing => byCrossing R.context R.rivals F (rivals, crossing)
  | .descent depths vertex => byDescent R.context R.depths F (depths, vertex)
  | .symmetry mapping step => bySymmetry R.steps F (mapping, step)
  | .block solution => byBlock R.context R.excused F solution
  | .cube => byCube R.context R.scope F ()

def Rules.justify (R : Rules P) : List Lit × Reason → Bool := justifies R.context R.test

/-- Each declaration and each reason passes its test. -/
structure Justified (T : Tables P) (s : Scope) (d : Declared) (R : Rules P) (lines : List (List Lit × Reason)) :
    Prop where
  made : R = .of T s d
  meanings : d.meanings.all R.context.isFounded = true
  derivations : d.derivations.all (Derivation.check R.context R.derived) = true
  walls : d.walls.all (·.isValid R.context) = true
  rivals : d.rivals.all (·.areValid R.context) = true
  depths : d.depths.all (·.areValid R.context) = true
  mappings : d.mappings.all (·.isSymmetry T (constraintsOf P)) = true
  lines : lines.all R.justify = true

theorem Justified.isEmpty {T : Tables P} {s : Scope} {d : Declared} {R : Rules P} {lines : List (List Lit × Reason)}
    (h : Justified T s d R lines) (refuted : Unsatisfiable (lines.map (·.1))) : s.IsEmpty T := by
  obtain rfl := h.made
  refine Follows.isEmpty (Sound.follows (fun {_ _ _ reason} has falsified checked => ?_) h.lines) h.meanings refuted
  cases reason
  · exact byTautology_sound (reason := ()) has falsified checked
  · exact bySum_sound (results_hold · h.derivations) has falsified checked
  · exact byCut_sound has falsified checked
  · exact byWall_sound h.walls has falsified checked
  · exact byCrossing_sound h.rivals has falsified checked
  · exact byDescent_sound h.depths has falsified checked
  · exact bySymmetry_sound h.mappings has falsified checked
  · exact byBlock_sound has falsified checked
  · exact byCube_sound (reason := ()) has falsified checked

end Prover
