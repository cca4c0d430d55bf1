import Checker.Sweep.Stages

/-! # The counts, a vertex at a time

A state has the sum so far of each open count. -/

namespace Prover

/-- Can a count with this sum so far still be met? -/
@[inline] def Ahead.allows (a : Ahead) (sum : Nat) : Bool :=
  a.most.all (↑(sum + a.low) ≤ ·) && a.high.all (a.least ≤ sum + ·)

/-- All sums with which it is met whatever comes are replaced by the least of them. -/
@[inline] def Ahead.merged (a : Ahead) (sum : Nat) : Nat :=
  if a.least ≤ sum + a.low &&
    a.most.all fun most => a.high.any fun high => ↑(sum + high) ≤ most then a.least - a.low else sum

/-- Most parts are idle: their count has nothing to say of this vertex. -/
@[inline] def Part.isIdle (p : Part) : Bool := p.statements.isEmpty && p.staysOpen

def sumsAfter (colour : Nat) : List Part → List Nat → Option (List Nat)
  | [], _ => some []
  | p :: parts, sums =>
    let sum := sums.headD 0 + added colour p.statements
    if p.isIdle then (sumsAfter colour parts sums.tail).map (sums.headD 0 :: ·)
    else if p.allows sum then
      (sumsAfter colour parts sums.tail).map fun rest => if p.staysOpen then p.merged sum :: rest else rest
    else none

/-! Compiled code keeps the sums in an array, which is one block of memory. The kernel sees only the list within. -/

noncomputable def arrayAfter (colour : Nat) (parts : List Part) (sums : Array Nat) : Option (Array Nat) :=
  (sumsAfter colour parts sums.toList).map (⟨·⟩)

def fillSums (colour : Nat) (sums : @& Array Nat) : @& List Part → Nat → Array Nat → Option (Array Nat)
  | [], _, next => some next
  | p :: parts, i, next =>
    if p.isIdle then fillSums colour sums parts (i + 1) (next.push (sums.getD i 0)) else
    let sum := sums.getD i 0 + added colour p.statements
    if p.allows sum then fillSums colour sums parts (i + 1) (if p.staysOpen then next.push (p.merged sum) else next)
      else none

def arrayAfterCompiled (colour : Nat) (parts : List Part) (sums : Array Nat) : Option (Array Nat) :=
  fillSums colour sums parts 0 (.emptyWithCapacity (sums.size + 2))

@[csimp] theorem arrayAfter_eq : @arrayAfter = @arrayAfterCompiled := by
  funext colour parts ⟨sums⟩
  suffices ∀ i next, fillSums colour ⟨sums⟩ parts i ⟨next⟩ =
      (sumsAfter colour parts (sums.drop i)).map (⟨next ++ ·⟩) from (this 0 []).symm
  induction parts with
  | nil => simp [fillSums, sumsAfter]
  | cons p parts ih =>
    intro i next
    simp only [fillSums, sumsAfter, List.tail_drop, show Array.getD ⟨sums⟩ i 0 = (sums.drop i).headD 0 by simp,
      List.push_toArray]
    repeat' split
    all_goals simp [Function.comp_def, *]

def KeepsCounts : List Stage → List Nat → List Nat → Prop
  | s :: stages, c :: y, sums => ∃ next, sumsAfter c s.parts sums = some next ∧ KeepsCounts stages y next
  | _, _, _ => True

variable {x : List Nat}

def IsWithin (least : Nat) (most : Option Int) (sum : Nat) : Prop := least ≤ sum ∧ ∀ m, most = some m → sum ≤ m

/-- Each count is met, after its sum so far. That is 0 if none is listed. -/
def AllMet (x : List Nat) : List Nat → List Portion → Prop
  | _, [] => True
  | sums, p :: rest => IsWithin p.least p.most (sums.headD 0 + total x p.statements) ∧ AllMet x sums.tail rest

def Ahead.Bounds (a : Ahead) (rest : Nat) : Prop := a.low ≤ rest ∧ ∀ high, a.high = some high → rest ≤ high

/-- The outlook is right about the rest of each count. -/
def Foresees (x : List Nat) : List Ahead → List Portion → Prop
  | a :: as, p :: ps => (a.least = p.least ∧ a.most = p.most ∧ a.Bounds (total x p.statements)) ∧ Foresees x as ps
  | as, ps => as = [] ∧ ps = []

theorem Ahead.settles {a : Ahead} {rest : Nat} (h : a.Bounds rest) (sum : Nat) :
    IsWithin a.least a.most (sum + rest) ↔ a.allows sum = true ∧ IsWithin a.least a.most (a.merged sum + rest) := by
  obtain ⟨least, _ | most, low, _ | high⟩ := a <;> simp [Bounds, IsWithin, allows, merged] at * <;> grind

theorem Ahead.closes {a : Ahead} (low : a.low = 0) (high : a.high = some 0) (sum : Nat) :
    IsWithin a.least a.most sum ↔ a.allows sum = true := by
  obtain ⟨least, _ | most, _, _⟩ := a <;> simp_all [IsWithin, allows, and_comm]

theorem Part.before_bounds {p : Part} {domain : List Nat} {c rest : Nat} (inside : c ∈ domain) (h : p.Bounds rest) :
    (p.before domain).Bounds (added c p.statements + rest) := by
  have listed : added c p.statements ∈ domain.map (added · p.statements) := List.mem_map.2 ⟨c, inside, rfl⟩
  have low := List.min?_getD_le_of_mem (k := 0) listed
  have high := List.le_max?_getD_of_mem (k := 0) listed
  simp only [Ahead.Bounds, before, Option.map_eq_some_iff] at *
  grind only

theorem sumsAfter_spec {v c : Nat} {domain : List Nat} (has : x[v]? = some c) (inside : c ∈ domain) :
    ∀ (parts : List Part) (later : List Portion) (sums : List Nat),
    (∀ p ∈ parts, p.staysOpen = true ∨ p.low = 0 ∧ p.high = some 0) →
    Foresees x ((parts.filter (·.staysOpen)).map (·.toAhead)) later →
    Foresees x (parts.map (·.before domain)) (withLater v (parts.map (·.portion)) later) ∧
    (∀ next, sumsAfter c parts sums = some next → next.length = later.length) ∧
    (AllMet x sums (withLater v (parts.map (·.portion)) later) ↔
      ∃ next, sumsAfter c parts sums = some next ∧ AllMet x next later) := by
  intro parts
  induction parts with
  | nil => intro later _ _ h; simp_all [Foresees, withLater, sumsAfter, AllMet]
  | cons p parts ih =>
    intro later sums closing foreseen
    obtain ⟨own, others⟩ := List.forall_mem_cons.1 closing
    have same : (p.before domain).least = p.least ∧ (p.before domain).most = p.most := ⟨rfl, rfl⟩
    cases stays : p.staysOpen
    · obtain ⟨low, high⟩ := own.resolve_left (by simp [stays])
      have ih := ih later sums.tail others (by simpa [stays] using foreseen)
      have bounds := Part.before_bounds (p := p) (rest := 0) inside (by simp [Ahead.Bounds, low])
      have closes := Ahead.closes low high (sums.headD 0 + added c p.statements)
      simp only [List.map_cons, withLater,
        show p.portion = ⟨p.statements, p.least, p.most, false⟩ by simp [Part.portion, stays],
        Bool.false_eq_true, if_false, Foresees, AllMet, sumsAfter, total_own has, stays, Part.isIdle, Bool.and_false]
      cases found : sumsAfter c parts sums.tail <;> grind
    · match later with
      | [] => simp [stays, Foresees] at foreseen
      | q :: later =>
        simp only [List.filter_cons, stays, if_true, List.map_cons, Foresees] at foreseen
        have ih := ih later sums.tail others foreseen.2
        have bounds := Part.before_bounds inside foreseen.1.2.2
        have settles := Ahead.settles foreseen.1.2.2 (sums.headD 0 + added c p.statements)
        simp only [List.map_cons, withLater,
          show p.portion = ⟨p.statements, p.least, p.most, true⟩ by simp [Part.portion, stays],
          if_true, Foresees, AllMet, sumsAfter, total_append, total_own has, stays, List.head?_cons, Option.map_some,
          Option.getD_some, List.tail_cons, ← Nat.add_assoc]
        by_cases idle : p.isIdle = true
        · have nothing : added c p.statements = 0 := by simp_all [Part.isIdle, added]
          clear settles
          cases found : sumsAfter c parts sums.tail <;> simp_all
        · cases found : sumsAfter c parts sums.tail <;>
            cases allowed : p.allows (sums.headD 0 + added c p.statements) <;>
            simp_all

theorem Foresees.take {as : List Ahead} {ps : List Portion} (h : Foresees x as ps) (n : Nat) :
    Foresees x (as.take n) (ps.take n) := by
  induction as generalizing ps n <;> cases ps <;> cases n <;> simp_all [Foresees]

theorem Foresees.length {as : List Ahead} {ps : List Portion} (h : Foresees x as ps) : as.length = ps.length := by
  induction as generalizing ps <;> cases ps <;> grind [Foresees]

theorem Foresees.covered {as bs : List Ahead} {ps : List Portion} (h : Foresees x bs ps)
    (covers : allCover as bs = true) :
    Foresees x as ps := by
  induction as generalizing bs ps with
  | nil => cases bs <;> simp_all [allCover]
  | cons a as ih =>
    match bs, ps with
    | [], _ => simp [allCover] at covers
    | _ :: _, [] => simp [Foresees] at h
    | b :: bs, p :: ps =>
      simp only [allCover, Ahead.covers, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq, Option.all_eq_true,
        Option.any_eq_true] at covers
      exact ⟨by have := h.1; unfold Ahead.Bounds at *; grind only, ih h.2 covers.2⟩

theorem allMet_append {sums : List Nat} {one other : List Portion} (h : sums.length ≤ one.length) :
    AllMet x sums (one ++ other) ↔ AllMet x sums one ∧ AllMet x [] other := by
  induction one generalizing sums with
  | nil => simp_all [AllMet]
  | cons p one ih => simp [AllMet, ih (sums := sums.tail) (by grind), and_assoc]

theorem allMet_nil {counts : List Portion} :
    AllMet x [] counts ↔ ∀ p ∈ counts, IsWithin p.least p.most (total x p.statements) := by
  induction counts <;> simp_all [AllMet]

theorem keepsCounts_iff {vertices y : List Nat} {stages : List Stage} (coloured : Colours x vertices stages y)
    {o : Outlook} (valid : Valid o stages) :
    let counts := countsOf vertices (stages.map (·.toStep))
    Foresees x o.counts counts.1 ∧ ∀ sums : List Nat, sums.length = counts.1.length →
      (KeepsCounts stages y sums ↔ AllMet x sums counts.1 ∧ AllMet x [] counts.2) := by
  induction coloured generalizing o with
  | nil => simp [countsOf, valid.nil, Foresees, KeepsCounts, AllMet]
  | @cons v s c vertices stages y has inside _ ih =>
    obtain ⟨covers, sound, valid⟩ := valid.cons
    obtain ⟨foreseen, ih⟩ := ih valid
    simp only [Stage.isSound, Outlook.covers, Bool.and_eq_true, beq_iff_eq, List.all_eq_true,
      Bool.or_eq_true] at sound covers
    have spec := fun sums => sumsAfter_spec has inside s.parts _ sums sound.2 foreseen
    simp only [List.map_cons, countsOf, ← sound.1.2, KeepsCounts]
    refine ⟨((spec []).1.take s.continued).covered (by simpa [Stage.before] using covers.1.1), fun sums length => ?_⟩
    rw [allMet_append (sums := []) (Nat.zero_le _), ← and_assoc, ← allMet_append (Nat.le_of_eq length),
      List.take_append_drop, (spec sums).2.2]
    have := (spec sums).2.1
    grind only

end Prover
