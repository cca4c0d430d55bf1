import Checker.Sweep.Values
import Checker.Claims

/-! # The sweep of one problem

Its steps are made by code that is not trusted. The counts and edges that they state are then compared with the
problem's. -/

namespace Prover
variable {P : Problem} {x : List Nat}

/-! ## The problem as plain counts -/

def domainsOf (P : Problem) : Index (List Nat) := .ofList P.domains

def Index.domain (domains : Index (List Nat)) (v : Nat) : List Nat := (domains.first v).getD []

theorem Within.has (within : Within P x) {v : Nat} (some : (domainsOf P).domain v ≠ []) :
    ∃ c ∈ (domainsOf P).domain v, x[v]? = .some c := by
  simp only [Index.domain, domainsOf, Index.first_ofList] at *
  have has := List.getElem?_eq_getElem (l := x) (i := v) (by have := within.1; grind)
  exact ⟨_, within.2 _ _ has, has⟩

theorem Within.inside (within : Within P x) {v c : Nat} (has : x[v]? = some c) : c ∈ (domainsOf P).domain v := by
  simpa [Index.domain, domainsOf] using within.2 v c has

/-- What the statements that the domains settle add up to, and the other statements. -/
def unsettled (domains : Index (List Nat)) : List Statement → Nat × List Statement
  | [] => (0, [])
  | s :: rest =>
    let (settled, others) := unsettled domains rest
    let domain := domains.domain s.vertex
    if !domain.contains s.colour then ((if s.affirmed then 0 else s.weight) + settled, others)
    else if domain == [s.colour] then ((if s.affirmed then s.weight else 0) + settled, others)
    else (settled, s :: others)

theorem total_unsettled (within : Within P x) (statements : List Statement) :
    total x statements = (unsettled (domainsOf P) statements).1 + total x (unsettled (domainsOf P) statements).2 := by
  induction statements with
  | nil => rfl
  | cons s rest ih =>
    have := @within.has _ _ s.vertex; have := @within.inside _ _ s.vertex s.colour
    simp only [total, unsettled, List.map_cons, List.sum_cons] at ih ⊢
    split
    · grind
    split
    · grind
    · grind

theorem total_perm {one other : List Statement} (h : one.Perm other) : total x one = total x other := (h.map _).sum_nat

/-- Its statements are in the order of the sweep. -/
def plainCount (domains : Index (List Nat)) (time : Nat → Nat) (statements : List Statement) (least most : Int) :
    Portion :=
  let (settled, others) := unsettled domains statements
  ⟨sortBy (time ·.vertex) others, (least - settled).toNat, some (most - settled), false⟩

def IsMet (x : List Nat) (p : Portion) : Prop := IsWithin p.least p.most (total x p.statements)

theorem plainCount_met (within : Within P x) (time statements least most) :
    IsMet x (plainCount (domainsOf P) time statements least most) ↔ P.Meets x (.count statements least most) := by
  simp only [plainCount, IsMet, IsWithin, total_perm (sortBy_perm _ _), Problem.Meets,
    total_unsettled within statements,
    Option.some.injEq, forall_eq']
  omega

/-- Vertices differ just when no colour is on more than one of them. -/
def plainCounts (domains : Index (List Nat)) (time : Nat → Nat) : Constraint → List Portion
  | .count statements least most => [plainCount domains time statements least most]
  | .differ vertices => (withoutRepeats (sortBy id (vertices.flatMap domains.domain))).map fun colour =>
    plainCount domains time (vertices.map (⟨·, colour, true, 1⟩)) 0 1
  | .connected _ => []

theorem differ_iff (within : Within P x) {vertices : List Nat} (real : ∀ v ∈ vertices, v < P.domains.length) :
    P.Meets x (.differ vertices) ↔
      ∀ colour ∈ vertices.flatMap (domainsOf P).domain,
        P.Meets x (.count (vertices.map (⟨·, colour, true, 1⟩)) 0 1) := by
  have counted : ∀ colour, total x (vertices.map (⟨·, colour, true, 1⟩)) =
      (vertices.map (x[·]?)).count (some colour) := by
    clear real; intro colour; induction vertices <;> simp_all [total, List.count_cons]; omega
  simp only [Problem.Meets, List.nodup_iff_count, counted]
  refine ⟨fun h colour _ => by have := h (some colour); omega, fun h own => ?_⟩
  by_cases listed : own ∈ vertices.map (x[·]?)
  · obtain ⟨v, member, rfl⟩ := List.mem_map.1 listed
    have has := List.getElem?_eq_getElem (within.1 ▸ real v member : v < x.length)
    have := h _ (List.mem_flatMap.2 ⟨v, member, within.inside has⟩)
    rw [has]; omega
  · simp [List.count_eq_zero_of_not_mem listed]

theorem meets_all (within : Within P x) (real : P.constraints.all (namesOnlyVertices P.domains.length) = true) (time) :
    (∀ k ∈ P.constraints, P.Meets x k) ↔ (∀ p ∈ P.constraints.flatMap (plainCounts (domainsOf P) time), IsMet x p) ∧
      ∀ c ∈ connectedIn P, OnePiece P.Edge (x[·]? = some c) := by
  have each : ∀ k ∈ P.constraints, P.Meets x k ↔ (∀ p ∈ plainCounts (domainsOf P) time k, IsMet x p) ∧
      ∀ c, k = .connected c → OnePiece P.Edge (x[·]? = some c) := fun k listed => by
    have real := List.all_eq_true.1 real k listed
    cases k with
    | count => simp [plainCounts, plainCount_met within]
    | differ =>
      simp only [plainCounts, List.forall_mem_map, plainCount_met within, mem_withoutRepeats, (sortBy_perm _ _).mem_iff,
        differ_iff within (by simpa [namesOnlyVertices] using real), reduceCtorEq, false_implies,
        implies_true, and_true]
    | connected => simp [plainCounts, Problem.Meets]
  have colours : ∀ c, c ∈ connectedIn P ↔ .connected c ∈ P.constraints := fun c => by
    simp only [connectedIn, List.mem_filterMap]; grind
  simp only [List.mem_flatMap, colours]
  grind only

/-! ## Making the steps -/

def isAt (v : Nat) (p : Portion) : Bool := p.statements.head?.any (·.vertex == v)

/-- The counts that are `going` on, and those that are still `waiting`, have their statements in the order of the
sweep. -/
def stepsOf (domains : Index (List Nat)) (visible : Nat) (edges : Index Nat) (time : Nat → Nat) :
    (order frontier : List Nat) → (going waiting : List Portion) → List Step
  | [], _, _, _ => []
  | v :: order, frontier, going, waiting =>
    let counts := (going ++ waiting.takeWhile (isAt v)).map fun p =>
      ({ p with statements := p.statements.takeWhile (·.vertex == v) }, p.statements.dropWhile (·.vertex == v))
    let (places, neighbours) := (Index.numbered 0 (v :: frontier), edges.find v)
    let kept := places.filter fun e => (edges.find e.2).any (time v < time ·)
    { domain := domains.domain v, isHelper := visible ≤ v, objective := []
      counts := counts.map fun e => { e.1 with staysOpen := !e.2.isEmpty }, continued := going.length
      joined := (places.filter (neighbours.contains ·.2)).map (·.1), kept := kept.map (·.1) } ::
    stepsOf domains visible edges time order (kept.map (·.2))
      ((counts.filter (!·.2.isEmpty)).map fun e => { e.1 with statements := e.2 }) (waiting.dropWhile (isAt v))

def bothWays (edges : List (Nat × Nat)) : Index Nat := .of (edges ++ edges.map Prod.swap)

theorem mem_bothWays {edges : List (Nat × Nat)} {u w : Nat} :
    w ∈ (bothWays edges).find u ↔ (u, w) ∈ edges ∨ (w, u) ∈ edges := by
  simp [bothWays]; grind

/-- An edge matters only if both its ends may have one connected colour. -/
def edgesThatMatter (P : Problem) : List (Nat × Nat) :=
  let (domains, connected) := (domainsOf P, connectedIn P)
  P.edges.filter fun e => e.1 != e.2 && (domains.domain e.1).any fun c => connected.contains c &&
    (domains.domain e.2).contains c

theorem onePiece_of {r r' : Nat → Nat → Prop} {s : Nat → Prop} (h : ∀ a b, s a → s b → r a b → a = b ∨ r' a b)
    (whole : OnePiece r s) : OnePiece r' s := fun a b one other => by
  suffices s b ∧ Joined r' s a b from this.2
  have path := whole a b one other
  clear other
  induction path with
  | start => exact ⟨one, .start⟩
  | step _ edge member ih => exact ⟨member, (h _ _ ih.1 member edge).elim (· ▸ ih.2) (ih.2.step · member)⟩

/-- All that a sweep of the problem needs. -/
structure Plan where
  (order : List Nat) (stages : List Stage) (first : Outlook) (time : Nat → Nat)
  /-- The counts that have no statements, and the others. -/
  (constant counts : List Portion)

def Plan.of (P : Problem) (order : List Nat) (terms : List Statement) : Plan :=
  let times := Index.of ((Index.numbered 0 order).map Prod.swap)
  let time (v : Nat) := (times.first v).getD 0
  let domains := domainsOf P
  let all := P.constraints.flatMap (plainCounts domains time)
  let counts := sortBy (fun p => (p.statements.head?.map (time ·.vertex)).getD 0) (all.filter (!·.statements.isEmpty))
  let made := stagesOf (stepsOf domains P.visible (bothWays (edgesThatMatter P)) time order [] [] counts) ⟨[], 0, 0⟩
  let termsAt := Index.of (terms.map fun s => (s.vertex, s))
  ⟨order, List.zipWith (fun s v => { s with terms := termsAt.find v }) made.1 order, made.2, time,
   all.filter (·.statements.isEmpty), counts⟩

def Plan.fits (plan : Plan) (P : Problem) (terms : List Statement) : Bool :=
  let (steps, domains) := (plan.stages.map (·.toStep), domainsOf P)
  let (stated, wanted) := (edgesOf [] plan.order steps, edgesThatMatter P)
  let (ours, theirs) := (bothWays stated, bothWays wanted)
  sortBy id plan.order == List.range P.domains.length && P.constraints.all (namesOnlyVertices P.domains.length) &&
  steps.map (·.domain) == plan.order.map domains.domain &&
    steps.map (·.isHelper) == plan.order.map (decide <| P.visible ≤ ·) &&
  (countsOf plan.order steps).2.map ({ · with staysOpen := false }) == plan.counts &&
  (stated.all fun e => (theirs.find e.1).contains e.2) && (wanted.all fun e => (ours.find e.1).contains e.2) &&
  (List.zipWith (fun s v => s.terms.map ({ · with vertex := v })) plan.stages plan.order).flatten ==
    sortBy (plan.time ·.vertex) terms &&
  plan.first.counts.isEmpty && (outlookAfter plan.first plan.stages).any (·.isLast)

/-- Do the counts that have no statements hold? -/
def Plan.canBegin (plan : Plan) : Bool := plan.constant.all fun p => p.least == 0 && p.most.all (0 ≤ ·)

variable {order : List Nat} {terms : List Statement}

theorem Plan.counts_met (x : List Nat) :
    (∀ p ∈ P.constraints.flatMap (plainCounts (domainsOf P) (Plan.of P order terms).time), IsMet x p) ↔
      (Plan.of P order terms).canBegin = true ∧ ∀ p ∈ (Plan.of P order terms).counts, IsMet x p := by
  have empty : ∀ p : Portion, p.statements = [] → (IsMet x p ↔ (p.least == 0 && p.most.all (0 ≤ ·)) = true) := by
    simp +contextual [IsMet, IsWithin, total, Option.all_eq_true]
  simp only [Plan.of, canBegin, (sortBy_perm _ _).mem_iff, List.all_eq_true, List.mem_filter, Bool.not_eq_true',
    List.isEmpty_iff,
    List.isEmpty_eq_false_iff]
  generalize P.constraints.flatMap _ = all
  grind only

structure Plan.Fits (plan : Plan) (P : Problem) (terms : List Statement) : Prop where
  states : States P (connectedIn P) plan.order (plan.stages.map (·.toStep))
  valid : Valid plan.first plan.stages
  first : plan.first.counts = []
  helpers : plan.stages.map (·.isHelper) = plan.order.map (decide <| P.visible ≤ ·)
  terms : (List.zipWith (fun s v => s.terms.map ({ · with vertex := v })) plan.stages plan.order).flatten.Perm terms

theorem Plan.fits_sound (h : (Plan.of P order terms).fits P terms = true) :
    if (Plan.of P order terms).canBegin then (Plan.of P order terms).Fits P terms else ∀ x, ¬ P.Solution x := by
  have met := @Plan.counts_met P order terms
  generalize Plan.of P order terms = plan at h met
  simp only [fits, Bool.and_eq_true, beq_iff_eq] at h
  obtain ⟨⟨⟨⟨⟨⟨⟨⟨⟨perm, real⟩, domains⟩, helpers⟩, counts⟩, stated⟩, wanted⟩, own⟩, first⟩, valid⟩ := h
  split
  next begins =>
    refine ⟨⟨perm ▸ (sortBy_perm _ _).symm, domains.trans (by simp [Index.domain, domainsOf]),
      fun x within => ?_⟩, valid,
      by simpa using first, List.map_map.symm.trans helpers, own ▸ sortBy_perm _ _⟩
    rw [meets_all within real plan.time, met, and_iff_right begins, ← counts, allMet_nil, List.forall_mem_map]
    simp only [List.all_eq_true, List.contains_iff_mem, mem_bothWays, Prod.forall] at stated wanted
    generalize edgesOf _ _ _ = edges at stated wanted
    refine and_congr Iff.rfl (forall₂_congr fun c connected =>
      ⟨onePiece_of fun a b one other edge => ?_, onePiece_of ?_⟩)
    · have matters : ∀ a b, x[a]? = some c → x[b]? = some c → (a, b) ∈ P.edges → a = b ∨ (a, b) ∈ edgesThatMatter P :=
        fun a b one other edge => Classical.or_iff_not_imp_left.2 fun apart => List.mem_filter.2 ⟨edge, by
          simpa [apart] using ⟨c, within.inside one, connected, within.inside other⟩⟩
      have := matters a b one other; have := matters b a other one
      unfold Problem.Edge at edge; grind only
    · have : ∀ e ∈ edgesThatMatter P, e ∈ P.edges := fun _ listed => (List.mem_filter.1 listed).1
      unfold Problem.Edge; grind only
  next stuck =>
    exact fun x solution => stuck ((met x).1 ((meets_all ⟨solution.1, solution.2.1⟩ real _).1 solution.2.2).1).1

/-! ## The two sweeps -/

/-- The least that `sign` times the terms' total can be. It is `none` if the order will not do. -/
def sweepForLeast (engine : Engine) (P : Problem) (order : List Nat) (sign : Int) (terms : List Statement) :
    Option Cost :=
  let plan := Plan.of P order terms
  if !plan.fits P terms then none else if !plan.canBegin then some none
  else some (swept engine (plan.stages.map (costMove fun s c => sign * added c s.terms)) (.first (connectedIn P)))

def sweepForNumber (engine : Engine) (P : Problem) (order : List Nat) : Option Int :=
  let plan := Plan.of P order []
  if !plan.fits P [] then none else if !plan.canBegin then some 0
  else some (swept engine (plan.stages.map countMove) [.first (connectedIn P)])

theorem sweepForLeast_sound {engine : Engine} {sign : Int} {least : Cost}
    (h : sweepForLeast engine P order sign terms = some least)
    (solution : P.Solution x) : ∃ a, least = some a ∧ a ≤ sign * total x terms := by
  have sound := @Plan.fits_sound P order terms
  simp only [sweepForLeast] at h
  generalize Plan.of P order terms = plan at h sound
  cases fitting : plan.fits P terms <;> cases begins : plan.canBegin <;> simp [fitting, begins, swept_eq] at h sound
  · exact absurd solution (sound x)
  refine h ▸ (sound.states.least sound.valid sound.first _).2 _ ⟨x, solution, ?_⟩
  have coloured := sound.states.colours ⟨solution.1, solution.2.1⟩
  rw [← total_perm sound.terms]
  generalize plan.stages = stages, inTheOrder plan.order x = y at coloured
  generalize plan.order = vertices at coloured
  induction coloured with
  | nil => simp [total]
  | cons has _ _ ih => simp [total_append, total_own has, ih, Int.mul_add]

theorem sweepForNumber_sound {engine : Engine} {number : Nat} (h : sweepForNumber engine P order = some number) :
    P.Exactly ([·]) number := by
  have sound := @Plan.fits_sound P order []
  simp only [sweepForNumber] at h
  generalize Plan.of P order [] = plan at h sound
  cases fitting : plan.fits P [] <;> cases begins : plan.canBegin <;> simp [fitting, begins, swept_eq] at h sound
  · exact ⟨[], ⟨by simp; omega, nofun, .nil⟩, fun y solution => absurd solution (sound y)⟩
  have shown : ∀ x, withoutHelpers (plan.stages.map (·.toStep)) (inTheOrder plan.order x) =
      (plan.order.filter (· < P.visible)).map (x[·]?.getD 0) := fun x => by
    have helpers := sound.helpers
    generalize plan.stages = stages, plan.order = vertices at helpers
    induction vertices generalizing stages with
    | nil => simp [withoutHelpers, inTheOrder]
    | cons v vertices ih =>
      obtain _ | ⟨s, stages⟩ := stages
      · cases helpers
      simp only [List.map_cons, List.cons.injEq] at helpers
      have ih := ih stages helpers.2
      by_cases low : v < P.visible <;> simp_all [withoutHelpers, inTheOrder, ← Nat.not_lt]
  obtain ⟨found, value, exact⟩ := sound.states.exactly (images := ([·])) sound.valid sound.first fun x y one other => by
    simp only [shown, Problem.Alike, List.mem_singleton, exists_eq_left, List.map_inj_left, List.mem_filter,
      sound.states.perm.mem_iff, List.mem_range]
    simp only [List.ext_getElem?_iff, List.getElem?_take]
    have := one.1; have := other.1
    clear sound shown h
    exact forall_congr' fun v => by grind
  exact (by omega : found = number) ▸ exact

/-! ## Claims -/

/-- If as many solutions are listed as there are, all are. -/
theorem all_listed {number : Nat} {xs : List (List Nat)} (exact : P.Exactly ([·]) number)
    (listed : P.Distinct ([·]) number xs) :
    Refuted P (seen P xs) := by
  have pigeons : ∀ one other : List (List Nat), one.Nodup → (∀ a ∈ one, a ∈ other) →
      one.length ≤ other.length := fun one => by
    induction one with
    | nil => simp
    | cons a one ih => intro other distinct inside; have := ih (other.erase a) (by grind) (by grind); grind
  obtain ⟨all, ⟨length, _⟩, complete⟩ := exact
  replace complete : ∀ y, P.Solution y → y.take P.visible ∈ seen P all := by simpa [seen, Problem.Alike] using complete
  refine fun y solution => Classical.byContradiction fun missing => ?_
  have := pigeons (y.take P.visible :: seen P xs) (seen P all)
    (List.nodup_cons.2 ⟨missing, List.pairwise_map.2 (listed.2.2.imp (by simp [Problem.Alike]))⟩)
    (List.forall_mem_cons.2 ⟨complete y solution,
      List.forall_mem_map.2 fun x member => complete x (listed.2.1 x member)⟩)
  have := listed.1
  simp [seen] at *; omega

/-- Does a sweep show the half of the claim that the listed solutions do not? -/
def sweepShows (engine : Engine) (P : Problem) (order : List Nat) : Claim → Bool
  | .possible _ => false
  | .count number | .classes number .. => sweepForNumber engine P order == some ↑number
  | .minimum constant terms lower _ => (sweepForLeast engine P order 1 terms).any (·.any (lower ≤ constant + ·))
  | .maximum constant terms _ upper => (sweepForLeast engine P order (-1) terms).any (·.any (constant - · ≤ upper))
  | claim => (residue P claim).any (sweepForLeast engine · order 1 [] == some none)

/-- A plain count need not list its solutions. -/
def holdsByASweep (engine : Engine) (P : Problem) (order : List Nat) (witnesses : List Witness) (claim : Claim) :
    Bool :=
  ((claim matches .count _) && witnesses.isEmpty ||
    witnesses.all (isSolution (.of P)) &&
      attains P (witnesses.map (·.colours)) claim) && sweepShows engine P order claim

theorem holdsByASweep_sound {engine : Engine} {witnesses : List Witness} {claim : Claim}
    (h : holdsByASweep engine P order witnesses claim = true) : claim.Holds P := by
  simp only [holdsByASweep, Bool.and_eq_true, Bool.or_eq_true] at h
  obtain ⟨⟨plain, _⟩ | ⟨solved, attained⟩, shown⟩ := h
  · cases claim <;> first | exact sweepForNumber_sound (beq_iff_eq.1 shown) | cases plain
  refine claim_holds claim witnesses _ solved attained fun Q left => ?_
  have solutions : ∀ x ∈ witnesses.map (·.colours), P.Solution x :=
    List.forall_mem_map.2 fun w listed => isSolution_sound (List.all_eq_true.1 solved w listed)
  have beyond : ∀ {k x}, (withConstraint P k).Solution x → P.Solution x ∧ P.Meets x k := fun h =>
    ⟨⟨h.1, h.2.1, fun k listed => h.2.2 k (List.mem_append_left _ listed)⟩, h.2.2 _ (by simp [withConstraint])⟩
  cases claim <;> simp only [sweepShows, attains, Bool.and_eq_true, beq_iff_eq, left,
    Option.any_eq_true, Option.some.injEq,
    exists_eq_left', decide_eq_true_eq, reduceCtorEq] at shown attained
  case count =>
    exact Option.some.inj left ▸ all_listed (sweepForNumber_sound shown)
      ⟨attained.1, solutions, areDistinct_sound attained.2⟩
  case classes =>
    exact Option.some.inj left ▸ all_listed (sweepForNumber_sound shown)
      ⟨attained.1.1, solutions, areDistinct_sound attained.1.2⟩
  case impossible | chromatic => exact fun x solution => nomatch sweepForLeast_sound shown solution
  all_goals
    obtain ⟨_, result, least, rfl, bound⟩ := shown
    intro x solution
    obtain ⟨solution, low, high⟩ := beyond (Option.some.inj left ▸ solution)
    obtain ⟨_, same, below⟩ := sweepForLeast_sound result solution
    cases same; omega

end Prover
