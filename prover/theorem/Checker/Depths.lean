import Checker.Scope

/-! # The descent rule

Every vertex of a connected colour, but the first, has a neighbour of that colour with a smaller depth. -/

namespace Prover
variable {P : Problem} {Γ : Context P} {x : List Nat} {a : Assignment} {F : Falsified}

theorem exists_least {p : Nat → Prop} : ∀ n, p n → ∃ n, p n ∧ ∀ m < n, ¬ p m := fun n =>
  Nat.strongRecOn n fun n ih here => Classical.byCases (fun ⟨m, lower, there⟩ => ih m lower there)
    fun (none : ¬ ∃ m < n, p m) => ⟨n, here, fun m lower there => none ⟨m, lower, there⟩⟩

/-- A walk of so many steps within the colour leads from the root to the vertex. -/
def Walk (P : Problem) (x : List Nat) (colour root : Nat) : Nat → Nat → Prop
  | 0, v => v = root
  | n + 1, v => ∃ u, P.Edge v u ∧ x[u]? = some colour ∧ Walk P x colour root n u

/-- For a vertex's depth, take the number of those that are nearer to the first. -/
theorem depthIn_isDepth {colour : Nat} (piece : OnePiece P.Edge (x[·]? = some colour)) :
    IsDepth P x colour (depthIn P x colour) := by
  refine Classical.epsilon_spec (p := IsDepth P x colour) ?_
  by_cases used : ∃ v : Nat, x[v]? = some colour
  case neg => exact ⟨id, fun v has => absurd ⟨v, has⟩ used⟩
  obtain ⟨root, has_root, first⟩ := used.elim exists_least
  have walks : ∀ v, Joined P.Edge (x[·]? = some colour) root v → x[v]? = some colour ∧
      ∃ n, Walk P x colour root n v := by
    intro v path
    induction path with
    | start => exact ⟨has_root, 0, rfl⟩
    | step _ edge has ih => exact ⟨has, ih.2.elim fun n walk => ⟨n + 1, _, edge.symm, ih.1, walk⟩⟩
  obtain ⟨distance, shortest⟩ := Classical.skolem.1 fun v : Nat => show ∃ n, x[v]? = some colour →
      Walk P x colour root n v ∧ ∀ m < n, ¬ Walk P x colour root m v from
    Classical.byCases (fun has => ((walks v (piece _ _ has_root has)).2.elim exists_least).imp fun _ h _ => h)
      fun (lacks : ¬ x[v]? = some colour) => ⟨0, (absurd · lacks)⟩
  have fewer : ∀ {p q : Nat → Bool} (u : Nat), x[u]? = some colour → (∀ i, p i = true → q i = true) → p u = false →
      q u = true → (List.range x.length).countP p < (List.range x.length).countP q := by
    intro p q u has within lacks gains
    obtain ⟨before, after, e⟩ := List.append_of_mem (List.mem_range.2 (List.getElem?_eq_some_iff.1 has).1)
    have := List.countP_mono_left (l := before) fun i _ => within i
    have := List.countP_mono_left (l := after) fun i _ => within i
    simp [e, lacks, gains]; omega
  refine ⟨fun v => (List.range x.length).countP fun u => x[u]? == some colour && distance u < distance v,
    fun v has => ⟨fewer v has (by simp +contextual) (by simp) (by simp [has]), fun ⟨w, earlier, also⟩ => ?_⟩⟩
  have walk := (shortest v has).1
  match e : distance v, walk with
  | 0, same => exact absurd also (first w (Eq.subst same earlier))
  | n + 1, ⟨u, edge, has', walk⟩ =>
    have : ¬ n < distance u := fun lower => (shortest u has').2 n lower walk
    exact ⟨u, edge, has', fewer u has' (by simp +contextual; omega) (by simp) (by simp [has']; omega)⟩

/-- A vertex, the literal for "an earlier vertex has the colour", and the digits of its depth, the highest first. -/
structure Level where
  vertex : Nat
  earlier : Lit
  digits : List Lit

structure Depths where
  (constraint colour width : Nat)
  levels : List Level

def areDigits (Γ : Context P) (colour vertex : Nat) : List Lit → Bool
  | [] => true
  | l :: rest => Γ.meaning l == some (.digit colour vertex rest.length) && areDigits Γ colour vertex rest

def areChained (Γ : Context P) (colour : Nat) : List Level → Bool
  | one :: next :: rest =>
    one.vertex < next.vertex && areChained Γ colour (next :: rest) &&
    Γ.meaning next.earlier == some (.atLeast 1 [(1, one.earlier), (1, Γ.literal one.vertex colour)])
  | _ => true

def Depths.areValid (Γ : Context P) (d : Depths) : Bool :=
  Γ.isConnected d.constraint d.colour &&
  (List.range Γ.vertices).countP (Γ.literal · d.colour != Γ.falsity) ≤ 2 ^ d.width &&
  (d.levels.all fun l => l.digits.length == d.width && areDigits Γ d.colour l.vertex l.digits) &&
  d.levels.head?.all (·.earlier == Γ.falsity) && areChained Γ d.colour d.levels

def byPlace : List Lit → List Term
  | [] => []
  | l :: rest => (2 ^ rest.length, l) :: byPlace rest

/-- Both vertices have the colour, and `low` has the smaller depth. -/
def stepDown (Γ : Context P) (d : Depths) (high low : Level) : Meaning :=
  .atLeast (3 * 2 ^ d.width : Nat) ((2 ^ d.width, Γ.literal high.vertex d.colour) ::
    (2 ^ d.width, Γ.literal low.vertex d.colour) :: (byPlace high.digits ++ negated (byPlace low.digits)))

def Depths.index (d : Depths) : Index Level := .of (d.levels.map fun l => (l.vertex, l))

/-- Were the clause false, a vertex that is not the first of its colour would have no step down. -/
def checkDescent (Γ : Context P) (F : Falsified) (d : Depths) (levels : Index Level) (v : Nat) : Bool :=
  (levels.first v).any fun high =>
    let denied := F.members.filterMap Γ.meaning
    F.has (neg (Γ.literal v d.colour)) && F.has (neg high.earlier) &&
    (Γ.graph.index.find v).all fun u =>
      Γ.literal u d.colour == Γ.falsity || (levels.first u).any fun low => denied.contains (stepDown Γ d high low)

theorem digits_spell (M : Model Γ x a) {colour v : Nat} {digits : List Lit} (h : areDigits Γ colour v digits = true) :
    weigh a (byPlace digits) = depthIn P x colour v % 2 ^ digits.length ∧
      weightWhere (fun _ => true) (byPlace digits) + 1 = 2 ^ digits.length := by
  induction digits with
  | nil => exact ⟨(Nat.mod_one _).symm, rfl⟩
  | cons l rest ih =>
    simp only [areDigits, Bool.and_eq_true, beq_iff_eq] at h
    have bit := M.means h.1
    simp only [Meaning.Holds, Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq] at bit
    simp only [byPlace, weigh, weightWhere, List.length_cons, Nat.mod_pow_succ, (ih h.2).1, bit, Nat.add_eq]
    refine ⟨?_, by have := (ih h.2).2; omega⟩
    rcases Nat.mod_two_eq_zero_or_one (depthIn P x colour v / 2 ^ rest.length) with e | e <;> simp [e, Nat.add_comm]

theorem chained (M : Model Γ x a) {colour : Nat} {levels : List Level} (h : areChained Γ colour levels = true)
    (start : ∀ l ∈ levels.head?, holds a l.earlier = true → ∃ u < l.vertex, x[u]? = some colour) :
    ∀ l ∈ levels, holds a l.earlier = true → ∃ u < l.vertex, x[u]? = some colour := by
  induction levels with
  | nil => simp
  | cons one rest ih =>
    refine List.forall_mem_cons.2 ⟨start one rfl, ?_⟩
    cases rest with
    | nil => simp
    | cons next rest =>
      simp only [areChained, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at h
      refine ih h.1.2 fun l same is_true => ?_
      cases same
      have either := (M.means h.2).1 is_true
      simp only [Meaning.Holds, weigh, M.literal] at either
      have := start one rfl
      grind only

theorem checkDescent_sound (M : Model Γ x a) (falsified : F.In a) {d : Depths} (valid : d.areValid Γ = true) {v : Nat}
    (h : checkDescent Γ F d d.index v = true) : False := by
  simp only [Depths.areValid, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, beq_iff_eq] at valid
  obtain ⟨⟨⟨⟨connected, room⟩, digits⟩, start⟩, chain⟩ := valid
  have depth := depthIn_isDepth (Tables.onePiece M.solution connected)
  have is_open : ∀ {u : Nat}, x[u]? = some d.colour → Γ.literal u d.colour ≠ Γ.falsity := fun has same => by
    simpa [same, Tables.falsity, M.truth] using (M.literal _ _).2 has
  have level : ∀ {u l}, d.index.first u = some l → l ∈ d.levels ∧ l.vertex = u := fun found => by
    simpa using Index.mem_of_first found
  have spelt : ∀ l ∈ d.levels, x[l.vertex]? = some d.colour →
    weigh a (byPlace l.digits) = depthIn P x d.colour l.vertex ∧
      weightWhere (fun _ => true) (byPlace l.digits) + 1 = 2 ^ d.width := fun l listed has => by
    have := digits_spell M (digits l listed).2
    rwa [(digits l listed).1, Nat.mod_eq_of_lt] at this
    refine Nat.lt_of_lt_of_le (depth _ has).1 (Nat.le_trans ?_ room)
    rw [Γ.vertices_eq, M.solution.1]
    exact List.countP_mono_left fun u _ has => by simpa using is_open (by simpa using has)
  simp only [checkDescent, Option.any_eq_true, Bool.and_eq_true, List.all_eq_true, Γ.graph.mem, Bool.or_eq_true,
    beq_iff_eq, List.contains_iff_mem, List.mem_filterMap] at h
  obtain ⟨high, found, ⟨has, later⟩, steps⟩ := h
  obtain ⟨listed, rfl⟩ := level found
  replace has := (M.literal _ _).1 (falsified.denies has)
  have earlier := chained M chain (fun l head => by
    rw [show d.levels.head? = some l from head] at start
    simp [show l.earlier = Γ.falsity by simpa using start, Tables.falsity, M.truth]) high listed
      (falsified.denies later)
  obtain ⟨u, edge, has', lower⟩ := (depth _ has).2 earlier
  obtain ⟨low, found', l, member, meaning⟩ := (steps u edge).resolve_left (is_open has')
  obtain ⟨listed', rfl⟩ := level found'
  have denied := M.means meaning
  simp only [falsified l member, stepDown, Meaning.Holds, weigh, M.literal, has, has', if_true, weigh_append,
    Bool.false_eq_true, false_iff] at denied
  have := spelt high listed has
  have := spelt low listed' has'
  have := weigh_negated a (byPlace low.digits)
  generalize 2 ^ d.width = unit at *
  omega

def levelsOf (depths : List Depths) : Index (Depths × Index Level) := .ofList (depths.map fun d => (d, d.index))

/-- The reason names some depths, and a vertex. -/
def byDescent (Γ : Context P) (levels : Index (Depths × Index Level)) (F : Falsified) (reason : Nat × Nat) : Bool :=
  (levels.first reason.1).any fun d => checkDescent Γ F d.1 d.2 reason.2

theorem byDescent_sound {s : Scope} {depths : List Depths} (valid : depths.all (·.areValid Γ) = true) :
    Sound Γ s (byDescent Γ (levelsOf depths)) := fun has falsified checked => by
  simp only [byDescent, levelsOf, Option.any_eq_true, Index.first_ofList, List.getElem?_map,
    Option.map_eq_some_iff] at checked
  obtain ⟨_, ⟨d, found, rfl⟩, checked⟩ := checked
  exact checkDescent_sound has.toModel falsified (List.all_eq_true.1 valid d (List.mem_of_getElem? found)) checked

end Prover
