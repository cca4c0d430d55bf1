import Checker.Cuts

/-! # The sum rule

Inequalities that hold in every solution add up to one that the false clause would break. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

structure Bound where
  terms : List Term
  least : Int
  deriving DecidableEq

def Bound.Holds (b : Bound) (a : Assignment) : Prop := b.least ≤ weigh a b.terms

def Bound.atMost (terms : List Term) (most : Int) : Bound := ⟨negated terms, weightWhere (fun _ => true) terms - most⟩

theorem Bound.atMost_holds {terms : List Term} {most : Int} (h : weigh a terms ≤ most) :
    (atMost terms most).Holds a := by
  have := weigh_negated a terms
  simp only [Holds, atMost]; omega

/-- The excuse weighs enough to meet the bound alone. -/
def Bound.unless (excuse : Lit) (b : Bound) : Bound := ⟨(b.least.toNat, excuse) :: b.terms, b.least⟩

theorem Bound.unless_holds {excuse : Lit} {b : Bound} (h : holds a excuse = false → b.Holds a) :
    (b.unless excuse).Holds a := by
  cases value : holds a excuse <;> simp [Holds, Bound.unless, weigh, value] at * <;> omega

/-! ## The bounds that can be cited -/

inductive Cited
  | define (l : Lit)
  | min (position : Nat)
  | max (position : Nat)
  | someColour (vertex : Nat)
  | oneColour (vertex : Nat)
  | differ (position colour : Nat)
  | derived (number : Nat)
  | literal (l : Lit)
  | given (l : Lit)
  | clause (literals : List Lit) (cut : Cut)

def Cited.bound (Γ : Context P) (derived : Nat → Option Bound) (F : Falsified) : Cited → Option Bound
  | .define l =>
    match Γ.meaning l with
    | some (.atLeast least terms) =>
      if F.has l then some (.atMost terms (least - 1)) else if F.has (neg l) then some ⟨terms, least⟩ else none
    | _ => none
  | .min position =>
    match Γ.constraints.first position with
    | some (.count statements least _) => some ⟨Γ.terms statements, least⟩
    | _ => none
  | .max position =>
    match Γ.constraints.first position with
    | some (.count statements _ most) => some (.atMost (Γ.terms statements) most)
    | _ => none
  | .someColour v => if v < Γ.vertices then some ⟨unweighted ((Γ.domain v).map (Γ.literal v)), 1⟩ else none
  | .oneColour v =>
    if isIncreasing (Γ.domain v) then some (.atMost (unweighted ((Γ.domain v).map (Γ.literal v))) 1) else none
  | .differ position colour =>
    match Γ.constraints.first position with
    | some (.differ vertices) => some (.atMost (unweighted (vertices.map (Γ.literal · colour))) 1)
    | _ => none
  | .derived number => derived number
  | .literal l => some ⟨[(1, l)], 0⟩
  | .given l =>
    match Γ.meaning (2 * (l / 2)) with
    | some (.atLeast least terms) =>
      some (.unless (neg l) (if l % 2 = 0 then ⟨terms, least⟩ else .atMost terms (least - 1)))
    | _ => none
  | .clause literals cut => if cut.check Γ (Γ.suppose literals) then some ⟨unweighted literals, 1⟩ else none

theorem at_least_one {literals : List Lit} (h : Satisfies a literals) : Bound.Holds ⟨unweighted literals, 1⟩ a := by
  have := List.countP_pos_iff.2 h
  simp only [Bound.Holds, weigh_unweighted]; omega

theorem at_most_one {items : List Nat} {literal : Nat → Lit}
    (h : items.Pairwise fun i j => ¬ (holds a (literal i) = true ∧ holds a (literal j) = true)) :
    (Bound.atMost (unweighted (items.map literal)) 1).Holds a := by
  refine Bound.atMost_holds ?_
  rw [weigh_unweighted, List.countP_map]
  induction h with
  | nil => simp
  | @cons i rest apart _ ih =>
    cases value : holds a (literal i)
    · rwa [List.countP_cons_of_neg (by simpa using value)]
    · have alone : rest.countP (holds a ∘ literal) = 0 :=
        List.countP_eq_zero.2 fun j listed h => apart j listed ⟨value, h⟩
      rw [List.countP_cons_of_pos (by exact value), alone]
      exact Int.le_refl 1

theorem Model.falls_short (M : Model Γ x a) {l : Lit} {least : Int} {terms : List Term}
    (found : Γ.meaning l = some (.atLeast least terms)) (is_false : holds a l = false) :
    (Bound.atMost terms (least - 1)).Holds a :=
  Bound.atMost_holds <| Int.le_sub_one_of_lt <| Int.not_le.1 fun enough =>
    Bool.false_ne_true (is_false.symm.trans ((M.means found).2 enough))

variable {derived : Nat → Option Bound}

theorem Cited.sound (M : Model Γ x a) (falsified : F.In a) (earlier : ∀ i b, derived i = some b → b.Holds a)
    {cited : Cited} {b : Bound} (h : cited.bound Γ derived F = some b) : b.Holds a := by
  cases cited <;> simp only [bound] at h
  case derived => exact earlier _ _ h
  all_goals repeat' split at h
  all_goals cases h
  next found has =>
    exact M.falls_short found (falsified.fails has)
  next found _ has => exact (M.means found).1 (falsified.denies has)
  next found => simpa only [Bound.Holds, M.weigh] using (Tables.meets M.solution found).1
  next found => exact Bound.atMost_holds (by simpa only [M.weigh] using (Tables.meets M.solution found).2)
  next v low =>
    have has := List.getElem?_eq_getElem (M.solution.1 ▸ Γ.vertices_eq ▸ low : v < x.length)
    exact at_least_one ⟨_, List.mem_map_of_mem (Γ.domain_eq v ▸ M.solution.2.1 _ _ has), (M.literal _ _).2 has⟩
  next increasing =>
    exact at_most_one <| (nodup_of_isIncreasing increasing).imp fun differ ⟨one, other⟩ =>
      differ (Option.some.inj (((M.literal _ _).1 one).symm.trans ((M.literal _ _).1 other)))
  next found =>
    exact at_most_one <| (List.pairwise_map.1 (Tables.meets M.solution found)).imp fun differ ⟨one, other⟩ =>
      differ (((M.literal _ _).1 one).trans ((M.literal _ _).1 other).symm)
  next => exact Int.natCast_nonneg _
  next l _ _ _ found even =>
    have same : 2 * (l / 2) = l := by omega
    exact Bound.unless_holds fun is_true => (M.means found).1 (by simpa [same] using is_true)
  next l _ _ _ found odd =>
    have same : 2 * (l / 2) = neg l := by rw [neg_eq, if_neg odd]; omega
    exact Bound.unless_holds fun is_false => M.falls_short found (same ▸ is_false)
  next checked => exact at_least_one (Classical.byContradiction fun none => Cut.sound M (M.suppose none) checked)

/-! ## Adding them up -/

def addUp (Γ : Context P) (derived : Nat → Option Bound) (F : Falsified) : List (Nat × Cited) → Option Bound
  | [] => some ⟨[], 0⟩
  | (times, cited) :: rest =>
    match cited.bound Γ derived F, addUp Γ derived F rest with
    | some b, some sum => some ⟨b.terms.map (fun t => (times * t.1, t.2)) ++ sum.terms, times * b.least + sum.least⟩
    | _, _ => none

theorem weigh_scaled (times : Nat) (terms : List Term) :
    weigh a (terms.map fun t => (times * t.1, t.2)) = times * weigh a terms := by
  induction terms with
  | nil => rfl
  | cons t rest ih =>
    show ite (holds a t.2) (times * t.1) 0 + weigh a _ = times * (ite (holds a t.2) t.1 0 + weigh a rest)
    rw [ih, Nat.mul_add]
    cases holds a t.2 <;> rfl

theorem addUp_sound (M : Model Γ x a) (falsified : F.In a) (earlier : ∀ i b, derived i = some b → b.Holds a)
    {bounds : List (Nat × Cited)} {sum : Bound} (h : addUp Γ derived F bounds = some sum) : sum.Holds a := by
  fun_induction addUp generalizing sum with
  | case1 => cases h; exact Int.le_refl 0
  | case2 times cited rest b others added found ih =>
    cases h
    simpa only [Bound.Holds, weigh_append, weigh_scaled, Int.natCast_add, Int.natCast_mul] using
      Int.add_le_add (Int.mul_le_mul_of_nonneg_left (Cited.sound M falsified earlier found) (Int.natCast_nonneg times))
        (ih added)
  | case3 => cases h

/-- What a variable adds to a sum if it is true, and if it is false. -/
structure Share where (var ifTrue ifFalse : Nat)

def Share.add (s : Share) (t : Term) : Share :=
  bif Nat.beq (Nat.mod t.2 2) 0 then ⟨s.var, Nat.add s.ifTrue t.1, s.ifFalse⟩
  else ⟨s.var, s.ifTrue, Nat.add s.ifFalse t.1⟩

/-- Neighbouring terms of one variable are brought together. -/
def gather (s : Share) : List Term → List Share
  | [] => [s]
  | t :: rest =>
    match Nat.beq (Nat.div t.2 2) s.var with
    | true => gather (s.add t) rest
    | false => s :: gather (Share.add ⟨Nat.div t.2 2, 0, 0⟩ t) rest

def sharesOf (terms : List Term) : List Share := gather ⟨0, 0, 0⟩ (sortBy (·.2) terms)

def worth (a : Assignment) : List Share → Nat
  | [] => 0
  | s :: rest => (if a s.var then s.ifTrue else s.ifFalse) + worth a rest

theorem worth_sharesOf (terms : List Term) : worth a (sharesOf terms) = weigh a terms := by
  have added : ∀ (s : Share) (t : Term), t.2 / 2 = s.var → worth a [s.add t] = worth a [s] + weigh a [t] := by
    intro s t same
    simp only [Share.add, weigh, holds, same, show Nat.mod t.2 2 = t.2 % 2 from rfl]
    rcases Nat.mod_two_eq_zero_or_one t.2 with parity | parity <;> rw [parity] <;>
      show ite (a s.var) _ _ + 0 = ite (a s.var) _ _ + 0 + _ <;> cases a s.var <;> rfl
  have gathered : ∀ s terms, worth a (gather s terms) = worth a [s] + weigh a terms := by
    intro s terms
    fun_induction gather with
    | case1 => rfl
    | case2 s t _ same ih => have := added s t (Nat.eq_of_beq_eq_true same); simp only [weigh] at *; omega
    | case3 s t _ _ ih => have := added ⟨Nat.div t.2 2, 0, 0⟩ t rfl; simp only [weigh, worth, ite_self] at *; omega
  simp [sharesOf, gathered, worth, weigh_perm a (sortBy_perm _ terms)]

/-- The most that the shares can add up to while these literals are false. -/
def largest (F : Falsified) : List Share → Nat
  | [] => 0
  | s :: rest =>
    Nat.add (bif Nat.beq s.ifTrue s.ifFalse then s.ifTrue
      else bif Nat.blt s.ifFalse s.ifTrue then (bif F.has (2 * s.var) then s.ifFalse else s.ifTrue)
      else bif F.has (2 * s.var + 1) then s.ifTrue else s.ifFalse) (largest F rest)

/-- Most sums are false even without bringing the terms of each variable together. -/
def checkSum (Γ : Context P) (derived : Nat → Option Bound) (F : Falsified) (bounds : List (Nat × Cited)) : Bool :=
  match addUp Γ derived F bounds with
  | some sum => weightWhere (!F.has ·) sum.terms < sum.least || largest F (sharesOf sum.terms) < sum.least
  | none => false

theorem checkSum_sound (M : Model Γ x a) (falsified : F.In a) (earlier : ∀ i b, derived i = some b → b.Holds a)
    {bounds : List (Nat × Cited)} (h : checkSum Γ derived F bounds = true) : False := by
  have most : ∀ shares, worth a shares ≤ largest F shares := fun shares => by
    induction shares with
    | nil => exact Nat.le_refl 0
    | cons s rest ih =>
      have one := @falsified.fails _ _ (2 * s.var)
      have other := @falsified.fails _ _ (2 * s.var + 1)
      simp only [holds_even, holds_odd] at one other
      simp only [worth, largest, Nat.add_eq, cond_eq_ite, Nat.beq_eq, Nat.blt_eq]
      grind only
  unfold checkSum at h
  split at h
  next sum added =>
    have : _ ≤ _ := addUp_sound M falsified earlier added
    have := worth_sharesOf (a := a) sum.terms ▸ most _
    have := weigh_eq a sum.terms ▸ falsified.weigh_le sum.terms
    simp only [Bool.or_eq_true, decide_eq_true_eq] at h
    omega
  · cases h

theorem bySum_sound {s : Scope} (earlier : ∀ {x a}, Model Γ x a → ∀ i b, derived i = some b → b.Holds a) :
    Sound Γ s (checkSum Γ derived) :=
  fun has falsified => checkSum_sound has.toModel falsified (earlier has.toModel)

end Prover
