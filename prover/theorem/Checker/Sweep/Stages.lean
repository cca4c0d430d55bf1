import Checker.Families
import Checker.Problems

/-! # The stages of a sweep

A *stage* is a step, with an *outlook* on what the later steps can do. That lets a sweep merge states and drop them
early. Outlooks are made by code that is not trusted, and `outlookAfter` checks each against the next. -/

namespace Prover

deriving instance DecidableEq for Portion

def maskOf (bits : List Nat) : Nat := bits.foldr (fun bit mask => 2 ^ bit ||| mask) 0

@[simp] theorem testBit_maskOf {bits : List Nat} {i : Nat} : (maskOf bits).testBit i = true ↔ i ∈ bits := by
  induction bits <;> simp_all [maskOf, Nat.testBit_two_pow] <;> grind

/-- The bounds of an open count, and the least and the most that later vertices can add to it. -/
structure Ahead where (least : Nat) (most : Option Int) (low : Nat) (high : Option Nat)
  deriving DecidableEq

structure Outlook where
  counts : List Ahead
  /-- The places on the frontier that will still get an edge, and the colours that may still come, as bit masks. -/
  (needed colours : Nat)
  deriving DecidableEq

/-- A vertex's part in a count. -/
structure Part extends Ahead where (statements : List Statement) (staysOpen : Bool)

def Part.portion (p : Part) : Portion := ⟨p.statements, p.least, p.most, p.staysOpen⟩

structure Stage extends Step where
  parts : List Part
  (needed colours : Nat)
  /-- Those of the objective of a problem that is no strip. -/
  terms : List Statement := []

/-- What a vertex of this colour adds, if all the statements are about it. -/
def added (colour : Nat) : List Statement → Nat
  | [] => 0
  | s :: rest => (if (colour == s.colour) == s.affirmed then s.weight else 0) + added colour rest

theorem total_own {x : List Nat} {v c : Nat} (has : x[v]? = some c) (statements : List Statement) :
    total x (statements.map ({ · with vertex := v })) = added c statements := by
  induction statements <;> simp_all [total, added]

def Part.before (domain : List Nat) (p : Part) : Ahead :=
  let amounts := domain.map (added · p.statements)
  { p.toAhead with low := p.low + amounts.min?.getD 0, high := p.high.map (· + amounts.max?.getD 0) }

namespace Stage
variable (s : Stage)

def after : Outlook := ⟨(s.parts.filter (·.staysOpen)).map (·.toAhead), s.needed, s.colours⟩

def before : Outlook :=
  let used := s.joined ++ ((Index.numbered 0 s.kept).filter (s.needed.testBit ·.1)).map (·.2)
  ⟨(s.parts.take s.continued).map (·.before s.domain), maskOf used / 2, maskOf s.domain ||| s.colours⟩

def isSound : Bool :=
  isIncreasing s.domain && s.parts.map (·.portion) == s.counts &&
    s.parts.all fun p => p.staysOpen || (p.low == 0 && p.high == some 0)

end Stage

def Ahead.covers (a b : Ahead) : Bool :=
  a.least == b.least && a.most == b.most && a.low ≤ b.low && a.high.all fun high => b.high.any (· ≤ high)

def allCover : List Ahead → List Ahead → Bool
  | a :: as, b :: bs => a.covers b && allCover as bs
  | as, bs => as.isEmpty && bs.isEmpty

def Outlook.covers (o actual : Outlook) : Bool :=
  allCover o.counts actual.counts && o.needed &&& actual.needed == actual.needed &&
    o.colours &&& actual.colours == actual.colours

/-- The outlook after the stages, if each outlook on the way allows for all that the next stage and its outlook do. -/
def outlookAfter (o : Outlook) : List Stage → Option Outlook
  | [] => some o
  | s :: rest => if o.covers s.before && s.isSound then outlookAfter s.after rest else none

def Outlook.isLast (o : Outlook) : Bool := o.counts.isEmpty && o.needed == 0

def Valid (o : Outlook) (stages : List Stage) : Prop := (outlookAfter o stages).any (·.isLast) = true

theorem outlookAfter_append (o : Outlook) (one other : List Stage) :
    outlookAfter o (one ++ other) = (outlookAfter o one).bind (outlookAfter · other) := by
  induction one generalizing o <;> grind [outlookAfter]

theorem Valid.nil {o : Outlook} (h : Valid o []) : o.counts = [] ∧ o.needed = 0 := by
  simpa [Valid, outlookAfter, Outlook.isLast] using h

theorem Valid.cons {o : Outlook} {s : Stage} {rest : List Stage} (h : Valid o (s :: rest)) :
    o.covers s.before = true ∧ s.isSound = true ∧ Valid s.after rest := by
  unfold Valid at *; rw [outlookAfter] at h; split at h <;> simp_all

theorem within_mask {a b i : Nat} (h : a &&& b = b) (bit : b.testBit i = true) : a.testBit i = true := by
  simpa [bit] using congrArg (·.testBit i) h

/-- The stages are those of these vertices, to which `x` gives the colours `y`. -/
inductive Colours (x : List Nat) : List Nat → List Stage → List Nat → Prop
  | nil : Colours x [] [] []
  | cons {v s c vertices stages y} : x[v]? = some c → c ∈ s.domain → Colours x vertices stages y →
    Colours x (v :: vertices) (s :: stages) (c :: y)

/-! ## Making outlooks, from the last step backwards -/

def partsOf : List Portion → List Ahead → List Part
  | [], _ => []
  | p :: rest, later =>
    let part (low high) : Part := ⟨⟨p.least, p.most, low, high⟩, p.statements, p.staysOpen⟩
    match p.staysOpen, later with
    | true, a :: later => part a.low a.high :: partsOf rest later
    | _, _ => part 0 (some 0) :: partsOf rest later

/-- The stages, and the outlook before them. -/
def stagesOf (steps : List Step) (last : Outlook) : List Stage × Outlook :=
  steps.foldr (init := ([], last)) fun step later =>
    let stage : Stage := ⟨step, partsOf step.counts later.2.counts, later.2.needed, later.2.colours, []⟩
    (stage :: later.1, stage.before)

@[simp] theorem steps_stagesOf (steps : List Step) (last : Outlook) :
    (stagesOf steps last).1.map (·.toStep) = steps := by
  induction steps <;> simp_all [stagesOf]

end Prover
