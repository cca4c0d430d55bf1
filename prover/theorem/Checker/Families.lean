import Checker.Definitions

/-! # What a certificate claims of a family

A family has a problem for each n from its first on. Each is a *strip*, which is given a column at a time. -/

/-- What one column, or one vertex, has of a count. If it stays open, the count goes on in the next. -/
structure Portion where (statements : List Statement) (least : Nat) (most : Option Int) (staysOpen : Bool)

/-- One vertex of a strip. It is put at place 0 of the *frontier*, which lists the vertices that may still get an
edge. -/
structure Step where
  (domain : List Nat) (isHelper : Bool)
  /-- The first `continued` go on with the counts that the step before has left open, in order. -/
  (counts : List Portion) (continued : Nat)
  /-- The places of its neighbours, and the places that make up the next frontier. -/
  (joined kept : List Nat)
  /-- What each of some colours adds. -/
  objective : List (Nat × Int)

/-- The portions of vertex `v`, each with the `later` statements of its count. -/
def withLater (v : Nat) : List Portion → List Portion → List Portion
  | [], _ => []
  | p :: rest, later =>
    let own := p.statements.map ({ · with vertex := v })
    if p.staysOpen then
      { p with statements := own ++ (later.head?.map (·.statements)).getD [] } :: withLater v rest later.tail
    else { p with statements := own } :: withLater v rest later

/-- The counts that these vertices go on with, and those that begin among them. -/
def countsOf : List Nat → List Step → List Portion × List Portion
  | v :: vertices, s :: steps =>
    let later := countsOf vertices steps
    let own := withLater v s.counts later.1
    (own.take s.continued, own.drop s.continued ++ later.2)
  | _, _ => ([], [])

def edgesOf (frontier : List (Option Nat)) : List Nat → List Step → List (Nat × Nat)
  | v :: vertices, s :: steps =>
    let vertexAt (place : Nat) := (some v :: frontier)[place]?.join
    (s.joined.filterMap vertexAt).map (v, ·) ++ edgesOf (s.kept.map vertexAt) vertices steps
  | _, _ => []

/-- A column of problem.json. Its own vertices are numbered from 0, and those that it inherits come after them. -/
structure Column where
  (domains : List (List Nat)) (helpers : List Nat) (counts : List Portion) (continued : Nat) (connected : List Nat)
  (inherited : Nat) (edges : List (Nat × Nat)) (passedOn : List Nat) (objective : List (Nat × Nat × Int))

/-- Nothing is closed, and no vertex leaves the frontier, before the last step. Each edge has its lower end first. -/
def Column.steps (c : Column) : List Step := c.domains.zipIdx.map fun (domain, v) =>
  let size := c.domains.length
  let place (u : Nat) := if u < size then v - u else v + 1 + (u - size)
  { domain, isHelper := c.helpers.contains v
    counts := c.counts.map fun p =>
      { p with statements := p.statements.filter (·.vertex == v), staysOpen := p.staysOpen || v + 1 < size }
    continued := if v = 0 then c.continued else c.counts.length
    joined := c.edges.filterMap fun (u, w) => if w = v then place u else if u = v ∧ size ≤ w then place w else none
    kept := if v + 1 < size then List.range (v + 1 + c.inherited) else c.passedOn.map place
    objective := (c.objective.filter (·.1 == v)).map (·.2) }

structure Strip where (steps : List Step) (connected : List Nat) (constant : Int)

def Strip.of (columns : List Column) (constant : Int) : Strip :=
  ⟨columns.flatMap Column.steps, (columns.head?.map (·.connected)).getD [], constant⟩

/-- Its vertices are numbered in the order of the strip, helpers and all. -/
def Strip.problem (s : Strip) : Problem :=
  let vertices := List.range s.steps.length
  let count (p : Portion) := .count p.statements p.least (p.most.getD ((p.statements.map (·.weight)).sum : Nat))
  { domains := s.steps.map (·.domain), edges := edgesOf [] vertices s.steps, visible := s.steps.length
    constraints := (countsOf vertices s.steps).2.map count ++ s.connected.map .connected }

/-- Its strips differ only in how often the block stands between the start and the ending. -/
structure Strand where (start block ending : List Column) (repeats : Nat) (constant constantStep : Int)

def Strand.strip (s : Strand) (number : Nat) : Strip :=
  { Strip.of (s.start ++ s.ending) (s.constant + number * s.constantStep) with
    steps := (s.start ++ (List.replicate (s.repeats + number) s.block).flatten ++ s.ending).flatMap Column.steps }

structure Family where (first : Int) (short : List Strip) (strands : List Strand)

/-- The strip for n = `first` + `i`. The short ones come first, and then the strands take turns. -/
def Family.member (F : Family) (i : Nat) : Strip :=
  let j := i - F.short.length
  F.short[i]?.getD ((F.strands[j % F.strands.length]?.getD ⟨[], [], [], 0, 0, 0⟩).strip (j / F.strands.length))

def Family.strip (F : Family) (n : Int) : Strip := F.member (n - F.first).toNat

/-! ## The questions -/

def Strip.IsPossible (s : Strip) : Prop := ∃ x, s.problem.Solution x

def withoutHelpers (steps : List Step) (x : List Nat) : List Nat := ((steps.zip x).filter (!·.1.isHelper)).map (·.2)

/-- Solutions that differ only on helpers count as one. -/
def Strip.HasSolutions (s : Strip) (number : Nat) : Prop := s.problem.Exactly ([withoutHelpers s.steps ·]) number

/-- A maximum or a minimum: of how many vertices that are no helpers have one of the `colours`, or else of the
objective. -/
structure Goal where (isMaximum : Bool) (colours : Option (List Nat))

def Goal.worth (g : Goal) (s : Step) (colour : Nat) : Int :=
  match g.colours with
  | some colours => if !s.isHelper && colours.contains colour then 1 else 0
  | none => ((s.objective.filter (·.1 == colour)).map (·.2)).sum

def Goal.value (g : Goal) (s : Strip) (x : List Nat) : Int :=
  (if g.colours.isSome then 0 else s.constant) + (List.zipWith g.worth s.steps x).sum

/-- `none` says that there is no solution. -/
def Strip.HasOptimum (s : Strip) (g : Goal) : Option Int → Prop
  | none => ¬ s.IsPossible
  | some best => (∃ x, s.problem.Solution x ∧ g.value s x = best) ∧
    ∀ x, s.problem.Solution x → if g.isMaximum then g.value s x ≤ best else best ≤ g.value s x

/-! ## The formulas -/

/-- c₁·a(i − 1) + … + c_d·a(i − d) -/
def recurring (a : Nat → Int) (i : Nat) : List Int → Int
  | [] => 0
  | c :: coefficients => c * a (i - 1) + recurring a (i - 1) coefficients

/-- Each has the first terms, and says how any later one follows from earlier ones. -/
inductive Formula
  | possible (terms : List Bool) (period : Nat)
  | count (terms coefficients : List Int)
  | optimum (goal : Goal) (terms : List (Option Int)) (steps : List Int)

def Formula.Holds (F : Family) : Formula → Prop
  | .possible terms period => ∀ i, (F.member i).IsPossible ↔
    if i < terms.length then terms[i]! = true else (F.member (i - period)).IsPossible
  | .count terms coefficients => ∃ a : Nat → Nat, ∀ i, (F.member i).HasSolutions (a i) ∧
    a i = if i < terms.length then terms[i]! else recurring (a ·) i coefficients
  | .optimum goal terms steps => ∃ a : Nat → Option Int, ∀ i, (F.member i).HasOptimum goal (a i) ∧
    a i = if i < terms.length then terms[i]!
      else (a (i - steps.length)).map (· + steps[(i - terms.length) % steps.length]!)
