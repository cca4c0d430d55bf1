import Checker.Sweep.Stages

/-! # A connected colour, a vertex at a time

A state has the colour's components so far, each as the bit mask of its places on the frontier. -/

namespace Prover

/-- The new vertex takes place 0. If it has the colour, it joins the pieces that it touches. -/
def grown (joined : List Nat) (has : Bool) (pieces : List Nat) : List Nat :=
  let moved := pieces.map (2 * ·)
  if has then (moved.filter (joined.any ·.testBit)).foldr (· ||| ·) 1 :: moved.filter (!joined.any ·.testBit) else moved

def renumbered (piece : Nat) : List Nat → Nat
  | [] => 0
  | place :: kept => 2 * renumbered piece kept + (piece.testBit place).toNat

def inserted (n : Nat) : List Nat → List Nat
  | [] => [n]
  | m :: rest => if n ≤ m then n :: m :: rest else m :: inserted n rest

def inOrder : List Nat → List Nat
  | [] => []
  | n :: rest => inserted n (inOrder rest)

/-- A piece that has left the frontier must be the only one. It is forgotten once the colour cannot come again. -/
def piecesAfter (s : Stage) (colour c : Nat) (pieces : List Nat) : Option (List Nat) :=
  match inOrder ((grown s.joined (c == colour) pieces).map (renumbered · s.kept &&& s.needed)) with
  | [0] => some (if s.colours.testBit colour then [0] else [])
  | kept => if kept.contains 0 then none else some kept

def KeepsConnected (colour : Nat) : List Stage → List Nat → List Nat → Prop
  | s :: stages, c :: y, pieces =>
    ∃ next, piecesAfter s colour c pieces = some next ∧ KeepsConnected colour stages y next
  | _, _, _ => True

theorem inOrder_perm (numbers : List Nat) : (inOrder numbers).Perm numbers := by
  have each : ∀ n l, (inserted n l).Perm (n :: l) := fun n l => by
    fun_induction inserted with
    | case3 _ _ _ ih => exact (ih.cons _).trans (.swap ..)
    | _ => exact .refl _
  induction numbers with
  | nil => exact .refl _
  | cons n rest ih => exact (each _ _).trans (ih.cons n)

theorem testBit_renumbered {piece j : Nat} {kept : List Nat} :
    (renumbered piece kept).testBit j = true ↔ ∃ place, kept[j]? = some place ∧ piece.testBit place = true := by
  induction kept generalizing j with
  | nil => simp [renumbered]
  | cons place kept ih =>
    have := (piece.testBit place).toNat_lt
    cases j with
    | zero => cases h : piece.testBit place <;> simp [renumbered, h]
    | succ j =>
      simpa [renumbered, Nat.testBit_succ, show ∀ n, (2 * n + (piece.testBit place).toNat) / 2 = n by omega] using ih

theorem testBit_double {n j : Nat} : (2 * n).testBit j = true ↔ ∃ i, j = i + 1 ∧ n.testBit i = true := by
  cases j <;> simp [Nat.testBit_succ]

theorem testBit_union {pieces : List Nat} {j : Nat} :
    (pieces.foldr (· ||| ·) 1).testBit j = true ↔ j = 0 ∨ ∃ piece ∈ pieces, piece.testBit j = true := by
  induction pieces <;> simp_all [Nat.testBit_one_eq_true_iff_self_eq_zero] <;> grind

/-! ## What the pieces stand for -/

variable {E : Nat → Nat → Prop} {C old : Nat → Prop} {stands : Nat → Nat → Prop} {pieces : List Nat}

/-- Each `old` vertex of the set `C` is in a component, which is named by one of them, and has a mask of its places. -/
structure Components (E : Nat → Nat → Prop) (C old : Nat → Prop) (stands : Nat → Nat → Prop)
    (name : Nat → Nat) (names : List Nat) (mask : Nat → Nat) : Prop where
  same : ∀ u w, old u → old w → C u → C w → E u w → name u = name w
  joined : ∀ u w, old u → old w → C u → C w → name u = name w → Joined E C u w
  distinct : names.Nodup
  named : ∀ u, old u → C u → name u ∈ names
  own : ∀ r ∈ names, old r ∧ C r ∧ name r = r
  places : ∀ r ∈ names, ∀ j, (mask r).testBit j = true ↔ ∃ u, stands j u ∧ C u ∧ name u = r

def Tracks (E : Nat → Nat → Prop) (C old : Nat → Prop) (stands : Nat → Nat → Prop) (pieces : List Nat) : Prop :=
  ∃ name names mask, Components E C old stands name names mask ∧ pieces.Perm (names.map mask)

def withNew (v : Nat) (stands : Nat → Nat → Prop) (j u : Nat) : Prop := j = 0 ∧ u = v ∨ ∃ i, j = i + 1 ∧ stands i u

theorem Tracks.passed {v : Nat} (h : Tracks E C old stands pieces) (lacks : ¬ C v) :
    Tracks E C (fun u => u = v ∨ old u) (withNew v stands) (pieces.map (2 * ·)) := by
  obtain ⟨name, names, mask, ⟨same, joined, distinct, named, own, places⟩, perm⟩ := h
  refine ⟨name, names, (2 * mask ·), ⟨by grind, by grind, distinct, by grind, by grind, fun r listed j => ?_⟩,
    by simpa [Function.comp_def] using perm.map (2 * ·)⟩
  simp only [testBit_double, withNew, places r listed]
  grind

theorem Tracks.joining {v : Nat} {joined : List Nat} (h : Tracks E C old stands pieces) (has : C v) (fresh : ¬ old v)
    (symmetric : ∀ u w, E u w → E w u) (earlier : ∀ j u, stands j u → old u)
    (edges : ∀ u, old u → (E v u ↔ ∃ i, i + 1 ∈ joined ∧ stands i u)) :
    Tracks E C (fun u => u = v ∨ old u) (withNew v stands) (grown joined true pieces) := by
  obtain ⟨name, names, mask, ⟨same, linked, distinct, named, own, places⟩, perm⟩ := h
  generalize touching : (fun r => joined.any (2 * mask r).testBit) = touches
  have touched : ∀ r ∈ names, touches r = true ↔ ∃ u, old u ∧ C u ∧ name u = r ∧ E v u := fun r listed => by
    simp only [← touching, List.any_eq_true, testBit_double, places r listed]
    exact ⟨by grind, fun ⟨u, _, _, _, edge⟩ => ((edges u ‹_›).1 edge).elim fun i _ => ⟨i + 1, by grind⟩⟩
  have reach : ∀ u, u = v ∨ old u ∧ C u ∧ touches (name u) = true → Joined E C u v ∧ Joined E C v u := by
    rintro u (rfl | ⟨before, coloured, touch⟩)
    · exact ⟨.start, .start⟩
    obtain ⟨w, a, b, c, edge⟩ := (touched _ (named u before coloured)).1 touch
    exact ⟨(linked u w before a coloured b c.symm).step (symmetric _ _ edge) has,
      joined_trans (.step .start edge b) (linked w u a before b coloured c)⟩
  have other : v ∉ names := fun listed => fresh (own v listed).1
  let union := ((pieces.map (2 * ·)).filter (joined.any ·.testBit)).foldr (· ||| ·) 1
  refine ⟨fun u => if u = v ∨ touches (name u) then v else name u, v :: names.filter (!touches ·),
    fun r => if r = v then union else 2 * mask r, ⟨?_, ?_, ?_, ?_, ?_, ?_⟩, ?_⟩
  · intro u w a b c d edge
    have := touched (name u); have := touched (name w); have := named u; have := named w; have := same u w
    have := symmetric _ _ edge
    clear touched same linked own places edges reach symmetric named earlier; grind
  · intro u w a b c d equal
    by_cases one : u = v ∨ touches (name u) = true
    · exact joined_trans (reach u (by grind only)).1 (reach w (by have := named w; grind only)).2
    · exact linked u w (by grind only) (by have := named u; grind only) c d (by have := named u; grind only)
  · exact List.nodup_cons.2 ⟨fun listed => other (List.mem_filter.1 listed).1, distinct.filter _⟩
  · intro u; have := named u; grind only [List.mem_cons, List.mem_filter]
  · intro r; have := own r; grind only [List.mem_cons, List.mem_filter]
  · intro r listed j
    by_cases new : r = v
    · have members : ∀ piece, piece ∈ pieces ↔ ∃ r ∈ names, mask r = piece := by simp [perm.mem_iff]
      have : union.testBit j = true ↔ j = 0 ∨ ∃ r ∈ names, touches r = true ∧ (2 * mask r).testBit j = true := by
        simp only [union, testBit_union, List.mem_filter, List.mem_map, members, ← touching]; grind only
      simp only [new, if_true, this, testBit_double, withNew]
      constructor
      · rintro (rfl | ⟨r, listed, touch, i, rfl, bit⟩)
        · exact ⟨v, by simp [has]⟩
        · obtain ⟨u, a, b, rfl⟩ := (places r listed i).1 bit
          exact ⟨u, .inr ⟨i, rfl, a⟩, b, by simp [touch]⟩
      · rintro ⟨u, ⟨rfl, _⟩ | ⟨i, rfl, a⟩, b, c⟩
        · exact .inl rfl
        · have before := earlier i u a
          have listed := named u before b
          exact .inr ⟨name u, listed, by grind only, i, rfl, (places _ listed i).2 ⟨u, a, b, rfl⟩⟩
    · obtain ⟨listed, apart⟩ : r ∈ names ∧ touches r = false := by simpa [new] using listed
      simp only [new, if_false, testBit_double, withNew, places r listed]
      clear touched same linked own places edges reach symmetric named; grind
  · simp only [grown, if_true, List.map_cons]
    refine .cons _ ((((perm.map (2 * ·)).filter _).trans (.of_eq ?_)))
    simp only [List.map_map, List.filter_map, ← touching, Function.comp_def]
    exact List.map_congr_left fun r listed => by grind only [List.mem_filter]

theorem Tracks.renumbered {old' : Nat → Prop} {stands' : Nat → Nat → Prop} {kept : List Nat} {needed : Nat}
    (h : Tracks E C old stands pieces) (same : ∀ u, old' u ↔ old u)
    (moved : ∀ j u, stands' j u ↔ needed.testBit j = true ∧ ∃ place, kept[j]? = some place ∧ stands place u) :
    Tracks E C old' stands' (inOrder (pieces.map (renumbered · kept &&& needed))) := by
  obtain rfl : old' = old := funext fun u => propext (same u)
  obtain ⟨name, names, mask, c, perm⟩ := h
  refine ⟨name, names, fun r => Prover.renumbered (mask r) kept &&& needed, { c with places := fun r listed j => ?_ },
    (inOrder_perm _).trans (by simpa [Function.comp_def] using perm.map (Prover.renumbered · kept &&& needed))⟩
  simp only [Nat.testBit_and, Bool.and_eq_true, testBit_renumbered, c.places r listed, moved]
  grind only

theorem Tracks.onePiece (h : Tracks E C old stands pieces) (over : ∀ u, C u → old u) (few : pieces.length ≤ 1) :
    OnePiece E C := by
  obtain ⟨name, names, mask, c, perm⟩ := h
  refine fun u w one other => c.joined u w (over u one) (over w other) one other ?_
  have := c.named u (over u one) one; have := c.named w (over w other) other; have := perm.length_eq
  match names with
  | [] | [_] | _ :: _ :: _ => grind

/-- No path leaves a piece that has no place on the frontier. -/
theorem Tracks.apart (h : Tracks E C old stands pieces) (closed : 0 ∈ pieces) (many : 1 < pieces.length)
    (frontier : ∀ u w, old u → ¬ old w → E u w → ∃ j, stands j u) : ¬ OnePiece E C := by
  obtain ⟨name, names, mask, c, perm⟩ := h
  obtain ⟨r, listed, empty⟩ := List.mem_map.1 (perm.mem_iff.1 closed)
  obtain ⟨other, too, differs⟩ : ∃ other ∈ names, other ≠ r := by
    have := perm.length_eq; have := c.distinct
    match names with
    | [] | [_] => grind
    | a :: b :: _ => exact if same : a = r then ⟨b, by simp, by grind⟩ else ⟨a, by simp, same⟩
  have stays : ∀ w, Joined E C r w → old w ∧ C w ∧ name w = r := fun w path => by
    induction path with
    | start => exact c.own r listed
    | @step u w _ edge coloured ih =>
      have before : old w := Classical.byContradiction fun new => (frontier u w ih.1 new edge).elim fun j there => by
        simpa [empty] using (c.places r listed j).2 ⟨u, there, ih.2⟩
      exact ⟨before, coloured, (c.same u w ih.1 before ih.2.1 coloured edge).symm.trans ih.2.2⟩
  exact fun whole => differs <|
    (c.own other too).2.2.symm.trans (stays other (whole _ _ (c.own r listed).2.1 (c.own other too).2.1)).2.2

/-! ## Along the stages -/

variable {x vertices y : List Nat} {stages : List Stage} {o : Outlook} {frontier : List (Option Nat)}

def Stands (o : Outlook) (frontier : List (Option Nat)) (j u : Nat) : Prop :=
  o.needed.testBit j = true ∧ frontier[j]?.join = some u

theorem withNew_iff {s : Stage} (covers : o.covers s.before = true) {v place u : Nat}
    (used : place ∈ s.joined ∨ ∃ j, s.needed.testBit j = true ∧ s.kept[j]? = some place) :
    withNew v (Stands o frontier) place u ↔ (some v :: frontier)[place]?.join = some u := by
  cases place with
  | zero => simp [withNew, eq_comm]
  | succ i =>
    simp only [Outlook.covers, Bool.and_eq_true, beq_iff_eq] at covers
    have : o.needed.testBit i = true := within_mask covers.1.2 <| by
      simp only [Stage.before, ← Nat.testBit_succ, testBit_maskOf, List.mem_append, List.mem_map, List.mem_filter]
      exact used.imp id fun ⟨j, bit, there⟩ => ⟨(j, i + 1), ⟨by simpa [Index.mem_numbered] using there, bit⟩, rfl⟩
    simp [withNew, Stands, this]

theorem stands_after {s : Stage} (covers : o.covers s.before = true) (v j u : Nat) :
    Stands s.after (s.kept.map fun place => (some v :: frontier)[place]?.join) j u ↔
      s.needed.testBit j = true ∧ ∃ place, s.kept[j]? = some place ∧ withNew v (Stands o frontier) place u := by
  refine and_congr_right fun bit => ?_
  rw [List.getElem?_map]
  cases there : s.kept[j]? with
  | none => simp
  | some place => simpa using (withNew_iff covers (.inr ⟨j, bit, there⟩)).symm

theorem mem_edgesOf {s : Stage} (covers : o.covers s.before = true) {v u w : Nat} {steps : List Step} :
    (u, w) ∈ edgesOf frontier (v :: vertices) (s.toStep :: steps) ↔
      (u = v ∧ ∃ place ∈ s.joined, withNew v (Stands o frontier) place w) ∨
      (u, w) ∈ edgesOf (s.kept.map fun place => (some v :: frontier)[place]?.join) vertices steps := by
  have := fun place listed => withNew_iff (frontier := frontier) (v := v) (place := place) (u := w) covers (.inl listed)
  simp only [edgesOf, List.mem_append, List.mem_map, List.mem_filterMap, Prod.mk.injEq]
  grind only

/-- The outlook is right about the ends of the later edges, and about the later colours. -/
theorem foresees (coloured : Colours x vertices stages y) (valid : Valid o stages) :
    (∀ u ∈ vertices, ∀ c, x[u]? = some c → o.colours.testBit c = true) ∧
    ∀ frontier u w, (u, w) ∈ edgesOf frontier vertices (stages.map (·.toStep)) →
      u ∈ vertices ∧ (w ∈ vertices ∨ ∃ j, Stands o frontier j w) := by
  induction coloured generalizing o with
  | nil => simp [edgesOf]
  | @cons v s c vertices stages y has inside _ ih =>
    obtain ⟨covers, _, valid⟩ := valid.cons
    obtain ⟨colours, ends⟩ := ih valid
    refine ⟨fun u listed d own => within_mask (b := s.before.colours) (by simp_all [Outlook.covers]) ?_,
      fun frontier u w edge => ?_⟩
    · simp only [Stage.before, Stage.after, Nat.testBit_or, Bool.or_eq_true, testBit_maskOf] at colours ⊢
      grind only [List.mem_cons]
    · rcases (mem_edgesOf covers).1 edge with own | later
      · grind only [withNew, List.mem_cons]
      · have := ends _ u w later
        simp only [stands_after covers, withNew] at this
        grind only [List.mem_cons]

theorem keepsConnected_nil {colour : Nat} (coloured : Colours x vertices stages y)
    (over : ∀ u ∈ vertices, x[u]? ≠ some colour) : KeepsConnected colour stages y [] := by
  induction coloured with
  | nil => trivial
  | @cons v s c _ _ _ has _ _ ih =>
    have : c ≠ colour := by grind
    exact ⟨[], by simp [piecesAfter, grown, this, inOrder], ih (by grind)⟩

theorem keepsConnected_iff {colour : Nat} (symmetric : ∀ u w, E u w → E w u) (coloured : Colours x vertices stages y)
    (valid : Valid o stages) (distinct : vertices.Nodup) (earlier : ∀ j u, Stands o frontier j u → u ∉ vertices)
    (edges : ∀ u w, u ∈ vertices ∨ w ∈ vertices → (E u w ↔
      (u, w) ∈ edgesOf frontier vertices (stages.map (·.toStep)) ∨
        (w, u) ∈ edgesOf frontier vertices (stages.map (·.toStep))))
    (tracks : Tracks E (x[·]? = some colour) (· ∉ vertices) (Stands o frontier) pieces)
    (alone : 0 ∈ pieces → pieces.length ≤ 1) :
    KeepsConnected colour stages y pieces ↔ OnePiece E (x[·]? = some colour) := by
  induction coloured generalizing o frontier pieces with
  | nil =>
    refine ⟨fun _ => tracks.onePiece (by simp) ?_, fun _ => trivial⟩
    obtain ⟨_, _, mask, c, perm⟩ := tracks
    cases pieces with
    | nil => simp
    | cons piece _ =>
      obtain ⟨r, listed, rfl⟩ := List.mem_map.1 (perm.mem_iff.1 List.mem_cons_self)
      have : mask r = 0 := Nat.eq_of_testBit_eq fun j => by simpa [Stands, valid.nil] using c.places r listed j
      exact alone (by simp [this])
  | @cons v s c vertices stages y has inside coloured ih =>
    obtain ⟨covers, _, valid⟩ := valid.cons
    obtain ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
    obtain ⟨colours, ends⟩ := foresees coloured valid
    have moved := stands_after (frontier := frontier) covers v
    simp only [List.map_cons, mem_edgesOf covers] at edges
    generalize List.map _ s.kept = next at moved edges
    replace ends := ends next
    have new : ∀ j u, withNew v (Stands o frontier) j u → u ∉ vertices := by grind only [withNew, List.mem_cons]
    have later : ∀ u w, u ∈ vertices ∨ w ∈ vertices → (E u w ↔ (u, w) ∈ edgesOf next vertices (stages.map (·.toStep)) ∨
        (w, u) ∈ edgesOf next vertices (stages.map (·.toStep))) := fun u w one => by
      have := edges u w; clear edges ends moved ih; grind only [List.mem_cons]
    have grew : Tracks E (x[·]? = some colour) (fun u => u = v ∨ u ∉ v :: vertices) (withNew v (Stands o frontier))
        (grown s.joined (c == colour) pieces) := by
      by_cases same : c = colour
      · rw [same, beq_self_eq_true]
        refine tracks.joining (same ▸ has) (by simp) symmetric earlier fun u before => ?_
        have := edges v u; have := ends v u; have := ends u v
        clear edges ends moved ih later new; simp only [withNew] at *; grind only [List.mem_cons]
      · simpa [grown, same] using tracks.passed (v := v) (by simp [has, same])
    replace tracks := grew.renumbered (old' := (· ∉ vertices)) (by grind only [List.mem_cons]) moved
    have ih := fun tracks =>
      ih (pieces := inOrder ((grown s.joined (c == colour) pieces).map (renumbered · s.kept &&& s.needed)))
      valid distinct (by grind only) later tracks
    simp only [KeepsConnected, piecesAfter]
    generalize inOrder _ = kept at tracks ih
    split
    · split
      · simpa using ih tracks (by simp)
      · have over : ∀ u ∈ vertices, x[u]? ≠ some colour := fun u listed own => absurd (colours u listed _ own) ‹_›
        simpa [keepsConnected_nil coloured over] using tracks.onePiece (by grind only) (by simp)
    next _ several =>
      by_cases closed : 0 ∈ kept
      · refine iff_of_false (by simp [closed]) (tracks.apart closed ?_ fun u w a b edge => ?_)
        · match kept with
          | [] | [_] | _ :: _ :: _ => grind
        · have := later u w; have := ends u w; have := ends w u; clear edges ends moved ih later new; grind only
      · simpa [closed] using ih tracks (by simp [closed])

end Prover
