import Std.Data.HashMap
import Checker.Literals

/-! # Replaying an LRAT proof, as compiled code

A lemma follows by unit propagation. In format 2 it may instead be a RAT step, which need not follow from the clauses,
but leaves them satisfiable if they were: a model that makes it false is mended by flipping its first literal. -/

namespace Prover
open Std (HashMap)

/-- Clauses by their ids. -/
abbrev Database := HashMap Nat (List Lit)

def Database.Holds (db : Database) (a : Assignment) : Prop :=
  ∀ (id : Nat) clause, db[id]? = some clause → Satisfies a clause

/-- A literal is false if its mark is the present stamp. So a new stamp wipes them all at once. -/
abbrev Marks := Array Nat

def Marks.Sound (marks : Marks) (stamp : Nat) (a : Assignment) : Prop := ∀ l, marks[l]? = some stamp → holds a l = false

def Marks.Below (marks : Marks) (stamp : Nat) : Prop := ∀ (l m : Nat), marks[l]? = some m → m < stamp

@[inline] def Marks.isFalse (marks : Marks) (stamp : Nat) (l : Lit) : Bool :=
  if h : l < marks.size then marks[l] == stamp else false

def markAll (stamp : Nat) : List Lit → Marks → Marks
  | [], marks => marks
  | l :: rest, marks => markAll stamp rest (marks.setIfInBounds l stamp)

/-- The clause's one literal that is not false, 0 if it has none, or 1 if it has several. No literal is below 2. -/
def forcedBy (marks : @& Marks) (stamp : Nat) (found : Nat) : @& List Lit → Nat
  | [] => found
  | l :: rest =>
    if marks.isFalse stamp l then forcedBy marks stamp found rest
    else if 2 ≤ l ∧ (found = 0 ∨ found = l) then forcedBy marks stamp l rest else 1

inductive Outcome | conflict | noConflict | notUnit
  deriving DecidableEq

/-- It stands in for a clause that is not there. It is always true, and never unit. -/
def absent : List Lit := [0, 1]

/-- From the `i`th, each hint must force its one literal that is not false, until one has none or is negative. -/
def propagate (db : @& Database) (stamp : Nat) (hints : @& Array Int) (i : Nat) (marks : Marks) : Outcome × Marks :=
  if _ : i < hints.size then
    if hints[i] < 0 then (.noConflict, marks) else
    let forced := forcedBy marks stamp 0 (db.getD hints[i].toNat absent)
    if forced = 0 then (.conflict, marks) else if forced = 1 then (.notUnit, marks)
    else propagate db stamp hints (i + 1) (marks.setIfInBounds (neg forced) stamp)
  else (.noConflict, marks)
termination_by hints.size - i

variable {a : Assignment} {db : Database} {marks : Marks} {stamp : Nat}

theorem Marks.Sound.set (h : marks.Sound stamp a) {l : Lit} (fails : holds a l = false) :
    Marks.Sound (marks.setIfInBounds l stamp) stamp a := by
  unfold Sound at *; grind

theorem Marks.Below.set (h : marks.Below (stamp + 1)) (l : Lit) :
    Marks.Below (marks.setIfInBounds l stamp) (stamp + 1) := by
  unfold Below at *; grind

theorem forcedBy_spec (sound : marks.Sound stamp a) (found : Nat) (clause : List Lit)
    (h : forcedBy marks stamp found clause ≠ 1) :
    (found ≠ 0 → forcedBy marks stamp found clause = found) ∧
      ∀ l ∈ clause, holds a l = true → forcedBy marks stamp found clause = l ∧ l ≠ 0 := by
  fun_induction forcedBy <;> grind [Marks.isFalse, Marks.Sound]

theorem propagate_below (hints : Array Int) (i : Nat) (h : marks.Below (stamp + 1)) :
    (propagate db stamp hints i marks).2.Below (stamp + 1) := by
  fun_induction propagate <;> first | exact h | exact ‹_ → _› (h.set _)

theorem propagate_sound (model : db.Holds a) (hints : Array Int) (i : Nat) (sound : marks.Sound stamp a) :
    (propagate db stamp hints i marks).1 ≠ .conflict := by
  have cited : ∀ id, Satisfies a (db.getD id absent) := fun id => by
    rw [HashMap.getD_eq_getD_getElem?]
    cases found : db[id]? with
    | some clause => exact model id clause found
    | none => simp [absent, Satisfies, holds]
  fun_induction propagate
  case case2 i _ _ _ forced none =>
    obtain ⟨l, member, is_true⟩ := cited hints[i].toNat
    have := (forcedBy_spec sound 0 _ (show forced ≠ 1 by omega)).2 l member is_true
    omega
  case case4 i _ _ _ forced _ unit ih =>
    obtain ⟨l, member, is_true⟩ := cited hints[i].toNat
    exact ih (sound.set (by simp [forced, ((forcedBy_spec sound 0 _ unit).2 l member is_true).1, is_true]))
  all_goals simp

/-- Marks, with a stamp that none has yet. -/
structure Scratch where
  marks : Marks
  stamp : Nat
  fresh : marks.Below stamp

/-- Do the hints refute that these literals are all false? -/
def Scratch.refute (s : Scratch) (db : @& Database) (literals : @& List Lit) (hints : @& Array Int) :
    Outcome × Scratch :=
  let result := propagate db s.stamp hints 0 (markAll s.stamp literals s.marks)
  (result.1, .mk result.2 (s.stamp + 1) <| propagate_below hints 0 <| by
    clear result
    have below : s.marks.Below (s.stamp + 1) := fun l m h => Nat.lt_succ_of_lt (s.fresh l m h)
    generalize s.marks = marks at below
    induction literals generalizing marks with
    | nil => exact below
    | cons l _ ih => exact ih _ (below.set l))

theorem Scratch.refute_sound {s : Scratch} {literals hints} (h : (s.refute db literals hints).1 = .conflict)
    (model : db.Holds a) : Satisfies a literals := by
  refine Classical.byContradiction fun fails =>
    propagate_sound (marks := markAll s.stamp literals s.marks) (stamp := s.stamp) model hints 0 ?_ h
  have sound : s.marks.Sound s.stamp a := fun l same => absurd (s.fresh l _ same) (Nat.lt_irrefl _)
  replace fails : ∀ l ∈ literals, holds a l = false := by simpa [Satisfies] using fails
  clear h
  generalize s.marks = marks at sound
  induction literals generalizing marks with
  | nil => exact sound
  | cons l _ ih => exact ih (fun _ member => fails _ (.tail _ member)) _ (sound.set (fails l (.head _)))

/-! ## RAT steps -/

/-- Each of these clauses that has the flipped literal must have another true one while the lemma is false. -/
def keepAll (db : @& Database) (lemma : @& List Lit) (flipped : Lit) (hints : @& List Int) :
    List Nat → Scratch → Bool × Scratch
  | [], s => (true, s)
  | id :: ids, s =>
    let clause := db[id]?.getD []
    let others := clause.filter (· != flipped)
    if !clause.contains flipped || others.any (fun l => lemma.contains (neg l) || others.contains (neg l)) then
      keepAll db lemma flipped hints ids s
    else
      let own := (hints.dropWhile (· != -(id : Int))).drop 1
      let result := s.refute db (lemma ++ others) (hints.takeWhile (0 ≤ ·) ++ own).toArray
      if result.1 = .conflict then keepAll db lemma flipped hints ids result.2 else (false, result.2)

theorem keepAll_sound {lemma flipped hints ids} {s : Scratch} (h : (keepAll db lemma flipped hints ids s).1 = true)
    (model : db.Holds a) (fails : ¬ Satisfies a lemma) :
    ∀ id ∈ ids, ∀ clause, db[id]? = some clause → flipped ∈ clause → ∃ l ∈ clause, l ≠ flipped ∧ holds a l = true := by
  fun_induction keepAll with
  | case1 => simp
  | case2 id ids s clause others plain ih =>
    refine List.forall_mem_cons.2 ⟨fun c found has => ?_, ih h⟩
    obtain ⟨l, ⟨member, other⟩, opposed⟩ : ∃ l, (l ∈ c ∧ l ≠ flipped) ∧
        (neg l ∈ lemma ∨ neg l ∈ c ∧ neg l ≠ flipped) := by
      simpa [others, clause, found, has, and_assoc] using plain
    cases value : holds a l
    case true => exact ⟨l, member, other, value⟩
    have is_true : holds a (neg l) = true := by simp [value]
    exact opposed.elim (absurd ⟨_, ·, is_true⟩ fails) fun h => ⟨_, h.1, h.2, is_true⟩
  | case3 id ids s clause others _ own result refuted ih =>
    refine List.forall_mem_cons.2 ⟨fun c found has => ?_, ih h⟩
    obtain ⟨l, member, is_true⟩ := Scratch.refute_sound refuted model
    have : l ∈ c ∧ l ≠ flipped := by
      simpa [others, clause, found] using (List.mem_append.1 member).resolve_left fun h => fails ⟨l, h, is_true⟩
    exact ⟨l, this.1, this.2, is_true⟩
  | case4 => cases h

/-! ## The proof, step by step -/

/-- For each literal, the ids of all the clauses that have it, and perhaps of others. RAT steps need it. -/
def Lists (occurrences : Array (List Nat)) (db : Database) : Prop :=
  ∀ (id : Nat) clause l ids, db[id]? = some clause → l ∈ clause → occurrences[l]? = some ids → id ∈ ids

def note (id : Nat) : @& List Lit → Array (List Nat) → Array (List Nat)
  | [], occurrences => occurrences
  | l :: rest, occurrences => note id rest (occurrences.modify l (id :: ·))

theorem Lists.insert {occurrences : Array (List Nat)} (h : Lists occurrences db) (id : Nat) (clause : List Lit) :
    Lists (note id clause occurrences) (db.insert id clause) := by
  have noted : ∀ clause occurrences (l : Nat) ids, (note id clause occurrences)[l]? = some ids →
      ∃ old, occurrences[l]? = some old ∧ old ⊆ ids ∧ (l ∈ clause → id ∈ ids) := by
    intro clause
    induction clause with
    | nil => exact fun _ _ ids h => ⟨ids, h, List.Subset.refl _, by simp⟩
    | cons first rest ih =>
      intro occurrences l ids h
      obtain ⟨old, e, within, has⟩ := ih _ l ids h
      rw [Array.getElem?_modify] at e
      split at e
      · obtain ⟨older, there, rfl⟩ := Option.map_eq_some_iff.1 e
        exact ⟨older, there, (List.cons_subset.1 within).2, fun _ => (List.cons_subset.1 within).1⟩
      · exact ⟨old, e, within, by grind⟩
  intro id' clause' l ids found member listed
  obtain ⟨old, e, within, has⟩ := noted _ _ l ids listed
  have := h id' clause' l old
  grind

/-- The clauses so far. They have a model if the formula has. -/
structure Replay (formula : List (List Lit)) where
  db : Database
  scratch : Scratch
  occurrences : Array (List Nat)
  lists : Lists occurrences db
  sound : ∀ a, (∀ clause ∈ formula, Satisfies a clause) → ∃ a, db.Holds a

variable {formula : List (List Lit)}

theorem Database.Holds.insert (model : db.Holds a) {id : Nat} {clause : List Lit} (h : Satisfies a clause) :
    Database.Holds (db.insert id clause) a := by
  unfold Holds at *; grind

def load : Nat → List (List Lit) → Database → Array (List Nat) → Database × Array (List Nat)
  | _, [], db, occurrences => (db, occurrences)
  | id, clause :: rest, db, occurrences => load (id + 1) rest (db.insert id clause) (note id clause occurrences)

theorem load_spec (id : Nat) (clauses : List (List Lit)) {occurrences : Array (List Nat)} (h : Lists occurrences db) :
    Lists (load id clauses db occurrences).2 (load id clauses db occurrences).1 ∧
      ∀ a, db.Holds a → (∀ clause ∈ clauses, Satisfies a clause) → (load id clauses db occurrences).1.Holds a := by
  fun_induction load with
  | case1 => exact ⟨h, fun _ model _ => model⟩
  | case2 _ _ _ _ _ ih =>
    have ih := ih (h.insert _ _)
    exact ⟨ih.1, fun a model all => ih.2 a (model.insert (all _ (.head _))) fun _ member => all _ (.tail _ member)⟩

/-- The formula's clauses have the ids from 1 on. Every literal must be below `size`. -/
def Replay.start (formula : List (List Lit)) (size : Nat) (allowsRat : Bool) : Replay formula :=
  let tracked := if allowsRat then size else 0
  let loaded := load 1 formula ∅ (.replicate tracked [])
  have spec := load_spec (db := ∅) 1 formula (occurrences := .replicate tracked []) (by simp [Lists])
  ⟨loaded.1, ⟨.replicate size 0, 1, by unfold Marks.Below; grind⟩, loaded.2, spec.1,
    fun a all => ⟨a, spec.2 a (by simp [Database.Holds]) all⟩⟩

def Replay.delete (r : Replay formula) (id : Nat) : Replay formula :=
  { r with db := r.db.erase id
           lists := by have := r.lists; unfold Lists at *; grind
           sound := fun a all => (r.sound a all).imp fun a model => by unfold Database.Holds at *; grind }

theorem flip_mends {pivot : Lit} {rest : List Lit} (model : db.Holds a) (fails : ¬ Satisfies a (pivot :: rest))
    (kept : ∀ (id : Nat) clause, db[id]? = some clause → neg pivot ∈ clause → ∃ l ∈ clause, l ≠ neg pivot ∧
      holds a l = true) :
    ∃ a, db.Holds a ∧ Satisfies a (pivot :: rest) := by
  refine ⟨fun v => if v = pivot / 2 then pivot % 2 == 0 else a v, fun id clause found => ?_,
    pivot, .head _, by simp [holds]⟩
  obtain ⟨l, member, other, is_true⟩ : ∃ l ∈ clause, l ≠ neg pivot ∧ holds a l = true := by
    obtain ⟨l, member, is_true⟩ := model id clause found
    exact if same : l = neg pivot then kept id clause found (same ▸ member) else ⟨l, member, same, is_true⟩
  have : l ≠ pivot := fun same => fails ⟨l, same ▸ .head _, is_true⟩
  have := neg_spec pivot
  exact ⟨l, member, by simpa [holds, show l / 2 ≠ pivot / 2 by omega] using is_true⟩

def Replay.add (r : Replay formula) (id : Nat) (lemma : List Lit) (hints : @& Array Int) :
    Except String { r : Replay formula // r.db[id]? = some lemma } :=
  let ⟨db, scratch, occurrences, lists, sound⟩ := r
  match first : scratch.refute db lemma hints with
  | (.conflict, scratch) =>
    .ok ⟨⟨db.insert id lemma, scratch, note id lemma occurrences, lists.insert id lemma, fun a all =>
      (sound a all).imp fun _ model => model.insert (Scratch.refute_sound (congrArg Prod.fst first) model)⟩, by simp⟩
  | (.notUnit, _) => .error "it cites a clause that is not unit, or not there"
  | (.noConflict, scratch) =>
    match shape : lemma, listed : occurrences[neg (lemma.headD 0)]? with
    | pivot :: rest, some ids =>
      match kept : keepAll db lemma (neg pivot) hints.toList ids scratch with
      | (true, scratch) =>
        .ok ⟨⟨db.insert id lemma, scratch, note id lemma occurrences, lists.insert id lemma, fun a all => by
          obtain ⟨a, model⟩ := sound a all
          by_cases met : Satisfies a lemma
          · exact ⟨a, model.insert met⟩
          obtain ⟨b, model, met⟩ := flip_mends model (shape ▸ met) fun id clause found has =>
            keepAll_sound (congrArg Prod.fst kept) model met id
              (lists id clause _ ids found has (by simpa [shape] using listed)) clause found has
          exact ⟨b, model.insert (shape ▸ met)⟩⟩, by simp [shape]⟩
      | (false, _) => .error "its hints end without a conflict"
    | _, _ => .error "its hints end without a conflict"

theorem Replay.refuted (r : Replay formula) {id : Nat} (empty : r.db[id]? = some []) : Unsatisfiable formula :=
  fun a all => (r.sound a all).elim fun _ model => (model id [] empty).elim fun _ h => nomatch h.1

end Prover
