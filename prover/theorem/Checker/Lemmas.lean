import Checker.Claims

/-! # Lemmas

A lemma is some counts that hold in every solution. It may define *flags*, which are new helpers with the colours `off`
and `off + 1`. Each solution extends to the flags, and then meets every lemma whose denial is refuted. -/

namespace Prover

/-- A count that has only a lower bound. -/
structure Threshold where (statements : List Statement) (least : Int)

namespace Threshold
variable (t : Threshold)

def constraint : Constraint := .count t.statements t.least (weightOf t.statements)

def opposite : Threshold :=
  ⟨t.statements.map fun s => { s with affirmed := !s.affirmed }, weightOf t.statements - t.least + 1⟩

def «unless» (vertex colour : Nat) : Threshold := ⟨⟨vertex, colour, true, max t.least.toNat 1⟩ :: t.statements, t.least⟩

def Holds (x : List Nat) : Prop := t.least ≤ total x t.statements

def isWithin (vertices : Nat) : Bool := t.statements.all (·.vertex < vertices)

theorem meets {P : Problem} {x : List Nat} : P.Meets x t.constraint ↔ t.Holds x := by
  have := total_le x t.statements
  simp only [constraint, Problem.Meets, Holds]; omega

theorem opposite_holds {x : List Nat} : t.opposite.Holds x ↔ ¬ t.Holds x := by
  have : total x t.opposite.statements + total x t.statements = weightOf t.statements := by
    simp only [opposite, total, weightOf]
    induction t.statements <;> grind
  simp only [Holds, show t.opposite.least = weightOf t.statements - t.least + 1 from rfl]; omega

theorem unless_holds {x : List Nat} {v c : Nat} (h : x[v]? = some c ∨ t.Holds x) : (t.unless v c).Holds x := by
  simp only [Holds, «unless», total, List.map_cons, List.sum_cons] at *; grind

end Threshold

structure Lemma where (flags counts : List Threshold)

/-- What has been added to a problem of so many `vertices`. -/
structure Additions where
  (vertices off : Nat) (flags : Nat := 0) (counts : List Threshold := [])

namespace Additions
variable (A : Additions)

def size : Nat := A.vertices + A.flags

def withCounts (counts : List Threshold) : Additions := { A with counts := A.counts ++ counts }

def withFlag (t : Threshold) : Additions :=
  { A with flags := A.flags + 1, counts := A.counts ++ [t.unless A.size A.off, t.opposite.unless A.size (A.off + 1)] }

def withFlags (flags : List Threshold) : Additions := flags.foldl withFlag A

def denying : List Threshold → Additions
  | [only] => A.withCounts [only.opposite]
  | counts => (A.withFlags counts).withCounts [⟨(List.range' A.size counts.length).map (⟨·, A.off, true, 1⟩), 1⟩]

def withLemma (lemma : Lemma) : Additions := (A.withFlags lemma.flags).withCounts lemma.counts

/-- For each lemma, what is added to make it false. -/
def denials (A : Additions) : List Lemma → List Additions
  | [] => []
  | lemma :: rest => (A.withFlags lemma.flags).denying lemma.counts :: (A.withLemma lemma).denials rest

/-- The additions come after the problem's `own` first constraints. -/
def to (Q : Problem) (own : Nat) : Problem :=
  { Q with domains := Q.domains ++ .replicate A.flags [A.off, A.off + 1]
           constraints := Q.constraints.take own ++ A.counts.map (·.constraint) ++ Q.constraints.drop own }

/-- The flags have colours with which the counts hold. -/
def AreMet (x flags : List Nat) : Prop :=
  x.length = A.vertices ∧ flags.length = A.flags ∧ (∀ c ∈ flags, c = A.off ∨ c = A.off + 1) ∧
    ∀ t ∈ A.counts, t.Holds (x ++ flags)

def isWithin : Bool := A.counts.all (·.isWithin A.size)

end Additions

/-- No flag may speak of itself, or of a later one. -/
def areInOrder : Nat → List Threshold → Bool
  | _, [] => true
  | size, t :: rest => t.isWithin size && areInOrder (size + 1) rest

def lemmasAreInOrder : Nat → List Lemma → Bool
  | _, [] => true
  | size, lemma :: rest => areInOrder size lemma.flags && lemma.counts.all (·.isWithin (size + lemma.flags.length)) &&
    lemmasAreInOrder (size + lemma.flags.length) rest

/-- New vertices of the flags' colours make no difference to its constraints. -/
def isUnmoved (A : Additions) (Q : Problem) : Bool :=
  Q.domains.length == A.vertices && Q.visible ≤ A.vertices && Q.constraints.all (namesOnlyVertices A.vertices) &&
    (connectedIn Q).all (· < A.off)

variable {A : Additions} {P Q : Problem} {x flags : List Nat}

theorem total_extended {statements : List Statement} (h : statements.all (·.vertex < x.length) = true)
    (more : List Nat) :
    total (x ++ more) statements = total x statements :=
  congrArg List.sum (List.map_congr_left fun s listed => by
    rw [List.getElem?_append_left (by simpa using List.all_eq_true.1 h s listed)])

theorem Additions.solution (met : A.AreMet x flags) (unmoved : isUnmoved A Q = true) (solution : Q.Solution x)
    (own : Nat) :
    (A.to Q own).Solution (x ++ flags) := by
  obtain ⟨length, number, colours, counts⟩ := met
  simp only [isUnmoved, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq] at unmoved
  have old : ∀ k ∈ Q.constraints, (A.to Q own).Meets (x ++ flags) k := fun k listed => by
    have before := solution.2.2 k listed
    have real := length ▸ unmoved.1.2 k listed
    cases k with
    | count => simpa only [Problem.Meets, total_extended real] using before
    | differ =>
      exact cast (congrArg List.Nodup (List.map_congr_left fun v named =>
        (List.getElem?_append_left (by simpa using List.all_eq_true.1 real v named)).symm)) before
    | connected c =>
      have low := unmoved.2 c (List.mem_filterMap.2 ⟨_, listed, rfl⟩)
      exact cast (congrArg (OnePiece Q.Edge) (funext fun v => propext (by
        have : flags[v - x.length]? ≠ some c := fun there => by have := colours c (List.mem_of_getElem? there); omega
        clear unmoved counts; grind))) before
  refine ⟨by simp [Additions.to, solution.1, number], fun v c has => ?_, fun k listed => ?_⟩
  · have := solution.2.1 v c; have := solution.1; have := colours c
    simp only [Additions.to]; clear old unmoved counts colours; grind
  · simp only [Additions.to, List.mem_append, List.mem_map] at listed
    rcases listed with (first | ⟨t, added, rfl⟩) | last
    · exact old k (List.mem_of_mem_take first)
    · exact t.meets.2 (counts t added)
    · exact old k (List.mem_of_mem_drop last)

/-- The solution extends to these additions, whose counts speak of no later vertex. -/
def Extends (A : Additions) (x flags : List Nat) : Prop := A.AreMet x flags ∧ A.isWithin = true

theorem Extends.withCounts {counts : List Threshold} (h : Extends A x flags)
    (within : counts.all (·.isWithin A.size) = true)
    (hold : ∀ t ∈ counts, t.Holds (x ++ flags)) : Extends (A.withCounts counts) x flags :=
  ⟨⟨h.1.1, h.1.2.1, h.1.2.2.1, List.forall_mem_append.2 ⟨h.1.2.2.2, hold⟩⟩, all_append h.2 within⟩

open Classical in
theorem Extends.withFlag {t : Threshold} (h : Extends A x flags) (within : t.isWithin A.size = true) :
    Extends (A.withFlag t) x (flags ++ [if t.Holds (x ++ flags) then A.off + 1 else A.off]) := by
  obtain ⟨⟨length, number, colours, counts⟩, closed⟩ := h
  generalize chosen : (if t.Holds (x ++ flags) then A.off + 1 else A.off) = c
  have size : A.size = (x ++ flags).length := by simp [Additions.size, length, number]
  have same : ∀ u : Threshold, u.isWithin A.size = true →
    (u.Holds (x ++ (flags ++ [c])) ↔ u.Holds (x ++ flags)) := fun u within => by
    rw [Threshold.Holds, ← List.append_assoc, total_extended (size ▸ within)]; rfl
  have has : (x ++ (flags ++ [c]))[A.size]? = some c := by rw [size, ← List.append_assoc, List.getElem?_concat_length]
  refine ⟨⟨length, by simp [Additions.withFlag, number], by simp only [Additions.withFlag]; grind,
    List.forall_mem_append.2 ⟨fun u listed =>
    (same u (List.all_eq_true.1 closed u listed)).2 (counts u listed), ?_⟩⟩, ?_⟩
  · simp only [List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true, and_true]
    exact ⟨t.unless_holds (by rw [has, same t within]; grind only),
      t.opposite.unless_holds (by rw [has, t.opposite_holds, same t within]; grind only)⟩
  · simp only [Additions.isWithin, Additions.withFlag, Additions.size, Threshold.isWithin, Threshold.unless,
      Threshold.opposite,
      List.all_append, List.all_cons, List.all_nil, List.all_map, Bool.and_eq_true, List.all_eq_true,
      Function.comp] at closed within ⊢
    clear same has counts colours; grind

theorem withFlags_size (A : Additions) (ts : List Threshold) :
    (A.withFlags ts).size = A.size + ts.length ∧ (A.withFlags ts).vertices = A.vertices ∧
      (A.withFlags ts).off = A.off := by
  induction ts generalizing A with
  | nil => exact ⟨rfl, rfl, rfl⟩
  | cons t ts ih =>
    have := ih (A.withFlag t)
    simp only [Additions.withFlags, List.foldl_cons] at *
    grind [Additions.withFlag, Additions.size]

/-- If one of the flags' counts, on the earlier vertices, fails, then one of the flags is off. -/
theorem Extends.withFlags {ts : List Threshold} (h : Extends A x flags) (inOrder : areInOrder A.size ts = true) :
    ∃ more, Extends (A.withFlags ts) x (flags ++ more) ∧
      ∀ t ∈ ts, t.isWithin A.size = true → ¬ t.Holds (x ++ flags) → A.off ∈ more := by
  induction ts generalizing A flags with
  | nil => exact ⟨[], by simpa [Additions.withFlags] using h, nofun⟩
  | cons t ts ih =>
    simp only [areInOrder, Bool.and_eq_true] at inOrder
    have size : A.size = (x ++ flags).length := by simp [Additions.size, h.1.1, h.1.2.1]
    obtain ⟨more, further, off⟩ := ih (h.withFlag inOrder.1) inOrder.2
    refine ⟨_ :: more, by rwa [List.append_assoc] at further,
      List.forall_mem_cons.2 ⟨by simp +contextual, fun u listed within fails => ?_⟩⟩
    refine List.mem_cons_of_mem _ (off u listed ?_
      (by rwa [Threshold.Holds, ← List.append_assoc, total_extended (size ▸ within)]))
    simp only [Threshold.isWithin, List.all_eq_true, Additions.withFlag, Additions.size] at within ⊢
    grind only

theorem Extends.denying {counts : List Threshold} (h : Extends A x flags)
    (within : counts.all (·.isWithin A.size) = true)
    {t : Threshold} (listed : t ∈ counts) (fails : ¬ t.Holds (x ++ flags)) :
    ∃ flags, (A.denying counts).AreMet x flags ∧ (A.denying counts).vertices = A.vertices ∧
      (A.denying counts).off = A.off := by
  have added : ∀ {A : Additions} {flags} {t : Threshold}, A.AreMet x flags → t.Holds (x ++ flags) →
      (A.withCounts [t]).AreMet x flags :=
    fun h holds => ⟨h.1, h.2.1, h.2.2.1, List.forall_mem_append.2 ⟨h.2.2.2, List.forall_mem_singleton.2 holds⟩⟩
  unfold Additions.denying
  split
  · exact ⟨flags, added h.1 (List.mem_singleton.1 listed ▸ t.opposite_holds.2 fails), rfl, rfl⟩
  have inOrder : ∀ (counts : List Threshold) size, A.size ≤ size → counts.all (·.isWithin A.size) = true →
      areInOrder size counts = true :=
    fun counts => by induction counts <;> grind [areInOrder, Threshold.isWithin]
  obtain ⟨more, further, off⟩ := h.withFlags (inOrder _ _ (Nat.le_refl _) within)
  obtain ⟨i, low, there⟩ := List.getElem_of_mem (off t listed (List.all_eq_true.1 within t listed) fails)
  have sizes := withFlags_size A counts
  refine ⟨_, added further.1 ?_, sizes.2⟩
  have size : A.size = (x ++ flags).length := by simp [Additions.size, h.1.1, h.1.2.1]
  have length : more.length = counts.length := by
    have := further.1.2.1; have := h.1.2.1; simp only [Additions.size, List.length_append] at *; omega
  obtain ⟨before, after, split⟩ :=
    List.append_of_mem (a := A.size + i) (l := List.range' A.size counts.length) (by simp; omega)
  have has : (x ++ (flags ++ more))[A.size + i]? = some A.off := by
    rw [← List.append_assoc, size, List.getElem?_append_right (by omega)]; simp [← there]
  simp [Threshold.Holds, split, total, has]; omega

def lemmasFit (P Q : Problem) (off : Nat) (lemmas : List Lemma) : Bool :=
  let A : Additions := { vertices := P.domains.length, off }
  isUnmoved A P && isUnmoved A Q && lemmasAreInOrder A.size lemmas

def denials (P : Problem) (off : Nat) (lemmas : List Lemma) : List Problem :=
  (Additions.denials { vertices := P.domains.length, off } lemmas).map (·.to P P.constraints.length)

/-- The residue `Q` of a claim about `P`, with the lemmas. -/
def withLemmas (P Q : Problem) (off : Nat) (lemmas : List Lemma) : Problem :=
  (lemmas.foldl Additions.withLemma { vertices := P.domains.length, off }).to Q P.constraints.length

theorem solution_of_residue {claim : Claim} (left : residue P claim = some Q) (solution : Q.Solution x) :
    P.Solution x := by
  have further : ∀ {P k}, (withConstraint P k).Solution x → P.Solution x := fun h =>
    ⟨h.1, h.2.1, fun k listed => h.2.2 k (List.mem_append_left _ listed)⟩
  have fewer : ∀ {counted places few}, (withFewer P counted places few).Solution x → P.Solution x := fun h =>
    ⟨by have := h.1; simp [withFewer] at this; omega,
      fun v c has => by have := h.2.1 v c has; simp only [withFewer] at this; grind, h.2.2⟩
  unfold residue at left
  split at left <;> cases left <;>
    first | exact solution | exact further solution | exact fewer solution | exact fewer (further solution)

theorem refuted_by_lemmas {claim : Claim} {off : Nat} {lemmas : List Lemma} {excused : List (List Nat)}
    (left : residue P claim = some Q) (fit : lemmasFit P Q off lemmas = true)
    (proved : ∀ D ∈ denials P off lemmas, Refuted D [])
    (refuted : Refuted (withLemmas P Q off lemmas) excused) : Refuted Q excused := by
  intro x solution
  have original := solution_of_residue left solution
  simp only [lemmasFit, Bool.and_eq_true] at fit
  obtain ⟨⟨ours, theirs⟩, inOrder⟩ := fit
  simp only [denials, withLemmas, List.forall_mem_map] at proved refuted
  obtain ⟨flags, extended⟩ : ∃ flags, Extends { vertices := P.domains.length, off } x flags :=
    ⟨[], ⟨original.1, rfl, nofun, nofun⟩, rfl⟩
  generalize ({ vertices := P.domains.length, off } : Additions) = A at *
  induction lemmas generalizing A flags with
  | nil =>
    have := refuted _ (Additions.solution extended.1 theirs solution _)
    rwa [List.take_append_of_le_length (by have := extended.1.1; simp_all [isUnmoved, Additions.to])] at this
  | cons lemma rest ih =>
    simp only [lemmasAreInOrder, Bool.and_eq_true] at inOrder
    obtain ⟨size, vertices, colour⟩ := withFlags_size A lemma.flags
    obtain ⟨_, defined, _⟩ := extended.withFlags inOrder.1.1
    obtain ⟨own, others⟩ := List.forall_mem_cons.1 proved
    have same : ∀ Q, isUnmoved (A.withLemma lemma) Q = isUnmoved A Q := by
      simp [isUnmoved, Additions.withLemma, Additions.withCounts, vertices, colour]
    rw [← size] at inOrder
    refine ih (A := A.withLemma lemma) (ours := same P ▸ ours) (theirs := same Q ▸ theirs) (inOrder := inOrder.2)
      (proved := others) (refuted := refuted) _
      (defined.withCounts inOrder.1.2 fun t listed => Classical.byContradiction fun fails => ?_)
    obtain ⟨_, met, one, other⟩ := defined.denying inOrder.1.2 listed fails
    exact nomatch own _
      (Additions.solution met (by simpa only [isUnmoved, one, other, vertices, colour] using ours) original _)

end Prover
