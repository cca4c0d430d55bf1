import Checker.Sweep.Values
import Checker.Sweep.Transfer
import Checker.Claims

/-! # The true answers for a family's first strips -/

namespace Prover

theorem strip_states (s : Strip) : States s.problem s.connected (List.range s.steps.length) s.steps := by
  refine ⟨by simp [Strip.problem], List.ext_getElem (by simp) (by simp +contextual [Strip.problem]), fun x _ => ?_⟩
  rw [allMet_nil]
  refine List.forall_mem_append.trans
    (and_congr (List.forall_mem_map.trans (forall₂_congr fun p _ => ?_)) List.forall_mem_map)
  have := total_le x p.statements
  cases limit : p.most <;> simp [Problem.Meets, IsWithin, weightOf] at * <;> omega

theorem inTheOrder_strip {s : Strip} {x : List Nat} (solution : s.problem.Solution x) :
    inTheOrder (List.range s.steps.length) x = x := by
  have : x.length = s.steps.length := by simpa [Strip.problem] using solution.1
  exact List.ext_getElem (by simp [inTheOrder, this]) (by simp +contextual [inTheOrder])

/-- A way to sweep a strip, and what its result then says. -/
structure Question (A σ : Type) [Weight A] where
  (move : Stage → Move A σ) (first : List Nat → σ) (IsAnswer : Strip → A → Prop)
  sound : ∀ {strip : Strip} {stages : List Stage} {o : Outlook}, stages.map (·.toStep) = strip.steps → Valid o stages →
    o.counts = [] → IsAnswer strip (valueOf (stages.map move) (first strip.connected))

def counting : Question Int (List State) where
  move := countMove
  first connected := [.first connected]
  IsAnswer strip value := ∃ number : Nat, value = number ∧ strip.HasSolutions number
  sound {strip _ _} same valid first := (same.symm ▸ strip_states strip :).exactly valid first fun x y one other => by
    have whole : ∀ {x}, strip.problem.Solution x → x.take strip.problem.visible = x := fun solution =>
      List.take_of_length_le (by simp [solution.1, Strip.problem])
    simp [same, Problem.Alike, inTheOrder_strip, whole, one, other]

def signOf (g : Goal) : Int := if g.isMaximum then -1 else 1

/-- The optimum that a least cost stands for. -/
def optimumOf (g : Goal) (constant : Int) (cost : Cost) : Option Int :=
  cost.map ((if g.colours.isSome then 0 else constant) + signOf g * ·)

def optimising (g : Goal) : Question Cost State where
  move := costMove fun s c => signOf g * g.worth s.toStep c
  first := .first
  IsAnswer strip cost := strip.HasOptimum g (optimumOf g strip.constant cost)
  sound {strip stages _} same valid first := by
    have least := (same.symm ▸ strip_states strip : States _ _ _ (stages.map (·.toStep))).least valid first
      fun s c => signOf g * g.worth s.toStep c
    have sum : ∀ x, strip.problem.Solution x → (List.zipWith (fun s c => signOf g * g.worth s.toStep c) stages
        (inTheOrder (List.range (stages.map (·.toStep)).length) x)).sum =
          signOf g * (List.zipWith g.worth strip.steps x).sum :=
      fun x solution => by
        rw [same, inTheOrder_strip solution, ← same]
        clear solution least same valid
        induction stages generalizing x <;> cases x <;> simp [Int.mul_add, *]
    generalize valueOf (A := Cost) _ _ = cost at least ⊢
    have bound := fun x solution => least.2 _ ⟨x, solution, sum x solution⟩
    cases cost with
    | none => exact fun ⟨x, solution⟩ => nomatch bound x solution
    | some cost =>
      obtain ⟨best, solution, value⟩ := least.1 _ rfl
      rw [sum best solution] at value
      refine ⟨⟨best, solution, ?_⟩, fun x solution => ?_⟩
      · cases sense : g.isMaximum <;> simp [Goal.value, signOf, sense] at value ⊢ <;> omega
      · have := bound x solution
        cases sense : g.isMaximum <;> simp [Goal.value, signOf, sense] at this ⊢ <;> omega

/-! ## A strand's stages -/

def lastOutlook : Outlook := ⟨[], 0, 0⟩

structure Sections where (start block ending : List Stage) (first junction : Outlook)

/-- It allows for any number of blocks and the ending. Bounds that do so may become tighter with one more block. -/
def junctionOf (block : List Step) (ending : Outlook) (passed : Nat) : Outlook :=
  let tighter (o : Outlook) : Outlook :=
    let either (a b : Ahead) : Ahead := { a with low := min a.low b.low, high := a.high.bind (b.high.map <| max ·) }
    let actual := (stagesOf block o).2
    { o with counts := List.zipWith either ending.counts actual.counts, colours := o.colours ||| actual.colours }
  let loose := tighter ⟨ending.counts.map ({ · with low := 0, high := none }), 2 ^ passed - 1, ending.colours⟩
  let rec settle : Nat → Outlook → Outlook
    | 0, o => o
    | rounds + 1, o => let next := tighter o; if next = o then o else settle rounds next
  settle ending.counts.length loose

def sectionsOf (s : Strand) : Sections :=
  let steps (columns : List Column) := columns.flatMap Column.steps
  let ending := stagesOf (steps s.ending) lastOutlook
  let junction := junctionOf (steps s.block) ending.2 ((s.ending.head?.map (·.inherited)).getD 0)
  let start := stagesOf (steps s.start) junction
  ⟨start.1, (stagesOf (steps s.block) junction).1, ending.1, start.2, junction⟩

def Sections.areValid (s : Sections) : Bool :=
  s.first.counts.isEmpty && outlookAfter s.first s.start == some s.junction &&
    outlookAfter s.junction s.block == some s.junction &&
    (outlookAfter s.junction s.ending).any (·.isLast)

def isValidStrip (s : Strip) : Bool :=
  let made := stagesOf s.steps lastOutlook
  made.2.counts.isEmpty && (outlookAfter made.2 made.1).any (·.isLast)

def isValidFamily (F : Family) : Bool :=
  !F.strands.isEmpty && F.short.all isValidStrip && F.strands.all (sectionsOf · |>.areValid)

namespace Question
variable {A σ : Type} [Weight A] (Q : Question A σ) {F : Family}

def firstIn (s : Strand) : σ := Q.first (Strip.of (s.start ++ s.ending) 0).connected

/-- The value of the strand's strip with so many blocks. -/
def withBlocks (s : Strand) (number : Nat) : A :=
  let own := sectionsOf s
  back (own.start.map Q.move) (blocks (own.block.map Q.move) number (valueOf (own.ending.map Q.move))) (Q.firstIn s)

def strandOf (F : Family) (turn : Nat) : Strand := F.strands[turn]?.getD ⟨[], [], [], 0, 0, 0⟩

def answer (F : Family) (i : Nat) : A :=
  match F.short[i]? with
  | some strip => valueOf ((stagesOf strip.steps lastOutlook).1.map Q.move) (Q.first strip.connected)
  | none =>
    let (j, turns) := (i - F.short.length, F.strands.length)
    Q.withBlocks (strandOf F (j % turns)) ((strandOf F (j % turns)).repeats + j / turns)

theorem answer_sound (valid : isValidFamily F = true) (i : Nat) : Q.IsAnswer (F.member i) (Q.answer F i) := by
  simp only [isValidFamily, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true', List.isEmpty_eq_false_iff] at valid
  simp only [answer, Family.member]
  cases found : F.short[i]? with
  | some strip =>
    have own := valid.1.2 strip (List.mem_of_getElem? found)
    simp only [isValidStrip, Bool.and_eq_true, List.isEmpty_iff] at own
    exact Q.sound (steps_stagesOf ..) own.2 own.1
  | none =>
    have low := Nat.mod_lt (i - F.short.length) (List.length_pos_iff.2 valid.1.1)
    have own := valid.2 _ (List.getElem_mem low)
    simp only [strandOf, List.getElem?_eq_getElem low, Option.getD_some, Option.getD_none]
    generalize F.strands[(i - F.short.length) % F.strands.length] = s at own
    generalize (i - F.short.length) / F.strands.length = k
    simp only [Sections.areValid, Bool.and_eq_true, beq_iff_eq, List.isEmpty_iff] at own
    have cycle : ∀ n, outlookAfter (sectionsOf s).junction (List.replicate n (sectionsOf s).block).flatten =
        some (sectionsOf s).junction :=
      fun n => by induction n <;> simp [List.replicate_succ, outlookAfter_append, outlookAfter, own.1.2, *]
    have := Q.sound (strip := s.strip k) (o := (sectionsOf s).first)
      (stages := (sectionsOf s).start ++ (List.replicate (s.repeats + k) (sectionsOf s).block).flatten ++
        (sectionsOf s).ending)
      (by generalize e : s.repeats + k = n
          simp only [Strand.strip, e, sectionsOf, List.map_append, List.flatMap_append, steps_stagesOf]
          clear e; congr 2; induction n <;> simp_all [List.replicate_succ])
      (by simpa [Valid, outlookAfter_append, own.1.1.2, cycle] using own.2) own.1.1.1
    unfold withBlocks valueOf at *
    simpa [blocks, back_append, List.map_flatten, firstIn, Strand.strip, Strip.of] using this

theorem answer_long {turn : Nat} (low : turn < F.strands.length) (k : Nat) :
    Q.answer F (F.short.length + (F.strands.length * k + turn)) = Q.withBlocks F.strands[turn]
    (F.strands[turn].repeats + k) ∧
    (F.member (F.short.length + (F.strands.length * k + turn))).constant =
      F.strands[turn].constant + k * F.strands[turn].constantStep := by
  simp [answer, Family.member, strandOf, Nat.mod_eq_of_lt low, Nat.mul_add_div (Nat.zero_lt_of_lt low),
    Nat.div_eq_of_lt low, low,
    Strand.strip, Strip.of]

variable [DecidableEq σ] [Keyed σ]

def IsTransferOf (s : Strand) (T : Transfer A σ) : Prop :=
  T.Is (Q.firstIn s) ((sectionsOf s).start.map Q.move) ((sectionsOf s).block.map Q.move)
    ((sectionsOf s).ending.map Q.move)

/-- The first so many values of a strand, if its matrices pass the test. -/
@[specialize] def ofAStrand (engine : Engine) (s : Strand) (test : Transfer A σ → Bool) (length : Nat) :
    Option (List A) :=
  let own := sectionsOf s
  ((Transfer.of engine (Q.firstIn s) (own.start.map Q.move) (own.block.map Q.move)
    (own.ending.map Q.move)).filter test).map
    fun T => (T.through (s.repeats + length) T.ending).1

/-- The first so many answers, if each strand passes the test for its turn. -/
@[specialize] def answers (engine : Engine) (F : Family) (test : Nat → Transfer A σ → Bool) (length : Nat) :
    Option (List A) :=
  let turns := F.strands.length
  let values :=
    (List.range turns).map fun turn =>
      Q.ofAStrand engine (strandOf F turn) (test turn) ((length - F.short.length) / turns + 1)
  if isValidFamily F && values.all (·.isSome) then some <| (List.range length).map fun i =>
    match F.short[i]? with
    | some strip => swept engine ((stagesOf strip.steps lastOutlook).1.map Q.move) (Q.first strip.connected)
    | none =>
      let j := i - F.short.length
      ((values[j % turns]?.join.getD [])[(strandOf F (j % turns)).repeats + j / turns]?).getD Weight.zero
  else none

theorem answers_sound {engine : Engine} {test : Nat → Transfer A σ → Bool} {length : Nat} {found : List A}
    (h : Q.answers engine F test length = some found) :
    isValidFamily F = true ∧ 0 < F.strands.length ∧ found = (List.range length).map (Q.answer F) ∧
      ∀ turn (_ : turn < F.strands.length), ∃ T, Q.IsTransferOf F.strands[turn] T ∧ test turn T = true := by
  simp only [answers, Option.ite_none_right_eq_some, Bool.and_eq_true, List.all_eq_true, List.forall_mem_map,
    List.mem_range,
    Option.some.injEq] at h
  obtain ⟨⟨valid, all⟩, rfl⟩ := h
  have some : 0 < F.strands.length := by simp_all [isValidFamily, List.length_pos_iff]
  have each : ∀ turn < F.strands.length, ∃ T, Q.IsTransferOf (strandOf F turn) T ∧ test turn T = true ∧ ∀ n,
      Q.ofAStrand engine (strandOf F turn) (test turn) n =
        .some ((List.range ((strandOf F turn).repeats + n)).map (Q.withBlocks (strandOf F turn))) := fun turn low => by
    obtain ⟨T, made, passes⟩ := Option.any_eq_true _ _ |>.1 (by simpa [ofAStrand] using all turn low)
    have sound := Transfer.of_sound made
    exact ⟨T, sound, passes, fun n => by
      simp [ofAStrand, made, Option.filter, passes, sound.ending, sound.through, withBlocks]⟩
  refine ⟨valid, some, List.map_congr_left fun i listed => ?_, fun turn low => ?_⟩
  · have low := Nat.mod_lt (i - F.short.length) some
    obtain ⟨_, _, _, values⟩ := each _ low
    have : (i - F.short.length) / F.strands.length < (length - F.short.length) / F.strands.length + 1 :=
      Nat.lt_succ_of_le (Nat.div_le_div_right (by have := List.mem_range.1 listed; omega))
    unfold answer
    split <;> simp [swept_eq, low, values, this]
  · obtain ⟨T, sound, passes, _⟩ := each turn low
    exact ⟨T, by simpa [strandOf, low] using sound, passes⟩

end Question
end Prover
