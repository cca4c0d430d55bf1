/-! # What a certificate claims

Vertices and colours are numbered from 0. A colouring `x` is a list, in which `x[v]?` is the colour of vertex `v`. -/

/-- `b` can be reached from `a` by steps between neighbours, each of which lands in the set `s`. -/
inductive Joined {α : Type} (neighbours : α → α → Prop) (s : α → Prop) (a : α) : α → Prop
  | start : Joined neighbours s a a
  | step {b c : α} : Joined neighbours s a b → neighbours b c → s c → Joined neighbours s a c

/-- Every two members of `s` are joined within `s`. -/
def OnePiece {α : Type} (neighbours : α → α → Prop) (s : α → Prop) : Prop :=
  ∀ a b, s a → s b → Joined neighbours s a b

/-- That a vertex has a colour or, if it is not affirmed, that it has not. -/
structure Statement where (vertex colour : Nat) (affirmed : Bool) (weight : Nat)

def total (x : List Nat) (statements : List Statement) : Nat :=
  (statements.map fun s => if (x[s.vertex]? == some s.colour) == s.affirmed then s.weight else 0).sum

inductive Constraint
  | count (statements : List Statement) (least most : Int)
  | differ (vertices : List Nat)
  | connected (colour : Nat)

/-- Each vertex has a domain of colours. Only the first `visible` vertices tell solutions apart. -/
structure Problem where
  (domains : List (List Nat)) (edges : List (Nat × Nat)) (constraints : List Constraint) (visible : Nat)

def Problem.Edge (P : Problem) (u v : Nat) : Prop := (u, v) ∈ P.edges ∨ (v, u) ∈ P.edges

def Problem.Meets (P : Problem) (x : List Nat) : Constraint → Prop
  | .count statements least most => least ≤ total x statements ∧ total x statements ≤ most
  | .differ vertices => (vertices.map (x[·]?)).Nodup
  | .connected colour => OnePiece P.Edge (x[·]? = some colour)

def Problem.Solution (P : Problem) (x : List Nat) : Prop :=
  x.length = P.domains.length ∧ (∀ v c : Nat, x[v]? = some c → c ∈ P.domains[v]?.getD []) ∧
    ∀ k ∈ P.constraints, P.Meets x k

/-- Two solutions are alike if their visible parts have an image in common. -/
def Problem.Alike (P : Problem) (images : List Nat → List (List Nat)) (x y : List Nat) : Prop :=
  ∃ image ∈ images (x.take P.visible), image ∈ images (y.take P.visible)

def Problem.Distinct (P : Problem) (images : List Nat → List (List Nat)) (n : Nat) (xs : List (List Nat)) : Prop :=
  xs.length = n ∧ (∀ x ∈ xs, P.Solution x) ∧ xs.Pairwise (¬ P.Alike images · ·)

def Problem.Exactly (P : Problem) (images : List Nat → List (List Nat)) (n : Nat) : Prop :=
  ∃ xs, P.Distinct images n xs ∧ ∀ y, P.Solution y → ∃ x ∈ xs, P.Alike images x y

/-- How many colours the first `counted` vertices need, where colour `c` comes at `places[c]` in their order, from 1. -/
def needed (counted : Nat) (places x : List Nat) : Nat := ((x.take counted).map (places[·]?.getD 0)).foldr max 0

inductive Claim
  | possible (number : Nat) | impossible | count (number : Nat)
  | classes (number classes : Nat) (images : List Nat → List (List Nat))
  | minimum (constant : Int) (terms : List Statement) (lower upper : Int)
  | maximum (constant : Int) (terms : List Statement) (lower upper : Int)
  | chromatic (counted : Nat) (places : List Nat) (lower upper : Nat)

def Claim.Holds (P : Problem) : Claim → Prop
  | .possible n => ∃ xs, P.Distinct ([·]) n xs
  | .impossible => ¬ ∃ x, P.Solution x
  | .count n => P.Exactly ([·]) n
  | .classes n k images => P.Exactly ([·]) n ∧ P.Exactly images k
  | .minimum c t lower upper => (∃ x, P.Solution x ∧ c + total x t = upper) ∧ ∀ x, P.Solution x → lower ≤ c + total x t
  | .maximum c t lower upper => (∃ x, P.Solution x ∧ c + total x t = lower) ∧ ∀ x, P.Solution x → c + total x t ≤ upper
  | .chromatic n p lower upper => (∃ x, P.Solution x ∧ needed n p x = upper) ∧ ∀ x, P.Solution x → lower ≤ needed n p x
