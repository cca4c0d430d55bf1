/-! ### Refutations

A *box* allows each vertex a set of colours. It is a number, whose bit `v * colours + c` allows vertex
`v` the colour `c`. A box is *barren* if no solution lies inside it, so it is a clause, negated.
A refutation lists barren boxes, each with a step that says why, and ends with the box that allows all. -/

def Inside (P : Problem) (x : Nat → Nat) (box : Nat) : Prop :=
  ∀ v < P.vertices, box.testBit (v * P.colours + x v) = true

def Barren (P : Problem) (box : Nat) : Prop := ∀ x, P.Solution x → ¬ Inside P x box

def has (set i : Nat) : Bool := Nat.beq (Nat.mod (Nat.shiftRight set i) 2) 1

def within (a b : Nat) : Bool := Nat.beq (Nat.land a b) a

theorem has_eq (set i : Nat) : has set i = set.testBit i := by
  rw [Bool.eq_iff_iff, has, Nat.beq_eq, Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_iff,
    ← Nat.shiftRight_eq_div_pow]
  rfl

theorem within_bit {a b i : Nat} (h : within a b = true) (hi : a.testBit i = true) : b.testBit i = true := by
  have e : a &&& b = a := Nat.eq_of_beq_eq_true h
  rw [← e, Nat.testBit_and, Bool.and_eq_true] at hi
  exact hi.2

theorem Barren.shrink {P : Problem} {a b : Nat} (hb : Barren P b) (h : within a b = true) : Barren P a :=
  fun x hx inside => hb x hx fun v hv => within_bit h (inside v hv)

/-! #### Boxes that break one constraint -/

/-- The colours that the box allows to `v`. -/
def allowed (P : Problem) (box v : Nat) : Nat :=
  Nat.mod (Nat.shiftRight box (Nat.mul v P.colours)) (Nat.pow 2 P.colours)

/-- In the box, `v` can have no colour but `c`. -/
def must (P : Problem) (box v c : Nat) : Bool :=
  Nat.blt v P.vertices && within (allowed P box v) (Nat.pow 2 c)

/-- In the box, `v` cannot have colour `c`. -/
def cannot (P : Problem) (box v c : Nat) : Bool :=
  Nat.blt v P.vertices && !has (allowed P box v) c

def breaks (P : Problem) (box colour : Nat) : Constraint → Bool
  | .among v colours => colours.all (cannot P box v)
  | .count is isNot min max =>
    let most : Nat := is.countP (fun s => !cannot P box s.1 s.2) + isNot.countP (fun s => !must P box s.1 s.2)
    let least : Nat := is.countP (fun s => must P box s.1 s.2) + isNot.countP (fun s => cannot P box s.1 s.2)
    decide (max < min) || decide (most < min) || decide (max < least)
  | .differ vertices => Nat.blt 1 (vertices.countP fun v => must P box v colour)
  | .connected _ => false

section
variable {P : Problem} {x : Nat → Nat} {box : Nat} (hx : P.Solution x) (inside : Inside P x box)
include hx inside

theorem allowed_bit {v : Nat} (hv : v < P.vertices) : (allowed P box v).testBit (x v) = true := by
  show ((box >>> (v * P.colours)) % 2 ^ P.colours).testBit (x v) = true
  simp [hx.1 v hv, inside v hv]

theorem must_eq {v c : Nat} (h : must P box v c = true) : x v = c := by
  rw [must, Bool.and_eq_true, Nat.blt_eq] at h
  have : (2 ^ c).testBit (x v) = true := within_bit h.2 (allowed_bit hx inside h.1)
  rw [Nat.testBit_two_pow] at this
  exact (of_decide_eq_true this).symm

theorem cannot_ne {v c : Nat} (h : cannot P box v c = true) : x v ≠ c := by
  rw [cannot, Bool.and_eq_true, Nat.blt_eq, has_eq] at h
  intro e
  simp [← e, allowed_bit hx inside h.1] at h

theorem breaks_sound {colour : Nat} {k : Constraint} (h : breaks P box colour k = true) : ¬ P.Holds x k := by
  have yes := @must_eq P x box hx inside
  have no := @cannot_ne P x box hx inside
  intro holds
  cases k with
  | among v colours => exact no (List.all_eq_true.1 h _ holds) rfl
  | count is isNot min max =>
    have : is.countP (fun s => x s.1 == s.2) ≤ is.countP (fun s => !cannot P box s.1 s.2) :=
      List.countP_mono_left fun s _ => by have := @no s.1 s.2; grind
    have : isNot.countP (fun s => x s.1 != s.2) ≤ isNot.countP (fun s => !must P box s.1 s.2) :=
      List.countP_mono_left fun s _ => by have := @yes s.1 s.2; grind
    have : is.countP (fun s => must P box s.1 s.2) ≤ is.countP (fun s => x s.1 == s.2) :=
      List.countP_mono_left fun s _ h => beq_iff_eq.2 (yes h)
    have : isNot.countP (fun s => cannot P box s.1 s.2) ≤ isNot.countP (fun s => x s.1 != s.2) :=
      List.countP_mono_left fun s _ h => bne_iff_ne.2 (no h)
    simp only [breaks, Bool.or_eq_true, decide_eq_true_eq] at h
    simp only [Problem.Holds] at holds
    omega
  | differ vertices =>
    have once := List.nodup_iff_count.1 holds colour
    rw [List.count, List.countP_map] at once
    have : vertices.countP (fun v => must P box v colour) ≤ vertices.countP ((· == colour) ∘ x) :=
      List.countP_mono_left fun v _ h => beq_iff_eq.2 (yes h)
    rw [breaks, Nat.blt_eq] at h
    omega
  | connected _ => cases h

end

/-! #### Resolution -/

/-- The union of two boxes on the bits `m`, and their intersection elsewhere. -/
def merge (a b m : Nat) : Nat := Nat.lor (Nat.land a b) (Nat.land (Nat.lor a b) m)

/-- On the bits of one vertex, merging needs no side condition. -/
theorem Barren.merge {P : Problem} {a b : Nat} (ha : Barren P a) (hb : Barren P b) (v : Nat) :
    Barren P (merge a b ((2 ^ P.colours - 1) <<< (v * P.colours))) := by
  intro x hx inside
  have bit : ∀ u < P.vertices, _ := fun u hu =>
    show ((a &&& b) ||| ((a ||| b) &&& (2 ^ P.colours - 1) <<< (v * P.colours))).testBit _ = true from inside u hu
  simp only [Nat.testBit_or, Nat.testBit_and, Nat.testBit_shiftLeft, Nat.testBit_two_pow_sub_one,
    Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at bit
  have same : ∀ u < P.vertices, v * P.colours ≤ u * P.colours + x u →
      u * P.colours + x u - v * P.colours < P.colours → u = v := by
    intro u hu low high
    have := hx.1 u hu
    have : u < v + 1 := Nat.lt_of_mul_lt_mul_right (a := P.colours) (by rw [Nat.succ_mul]; omega)
    have : v < u + 1 := Nat.lt_of_mul_lt_mul_right (a := P.colours) (by rw [Nat.succ_mul]; omega)
    omega
  by_cases here : a.testBit (v * P.colours + x v) = true
  · refine ha x hx fun u hu => (bit u hu).elim And.left fun h => ?_
    rwa [same u hu h.2.1 h.2.2]
  · refine hb x hx fun u hu => (bit u hu).elim And.right fun h => h.1.resolve_left ?_
    rwa [same u hu h.2.1 h.2.2]

/-- Merge `length + 1` boxes. From the last merge to the first, the digits of `hints` name a box, in base
`i`, and a vertex, in base `vertices`. A digit in base `i` can only name a box before the `i`th. -/
noncomputable def chain (P : Problem) (box : Nat → Nat) (i length : Nat) : Nat → Nat :=
  Nat.rec (fun hints => box (Nat.mod hints i))
    (fun _ earlier hints =>
      merge (earlier (Nat.div (Nat.div hints i) P.vertices)) (box (Nat.mod hints i))
        (Nat.shiftLeft (Nat.sub (Nat.pow 2 P.colours) 1) (Nat.mul (Nat.mod (Nat.div hints i) P.vertices) P.colours)))
    length

theorem chain_sound {P : Problem} {box : Nat → Nat} {i : Nat} (known : ∀ j < i, Barren P (box j))
    (positive : 0 < i) (length : Nat) : ∀ hints, Barren P (chain P box i length hints) := by
  induction length with
  | zero => exact fun _ => known _ (Nat.mod_lt _ positive)
  | succ _ ih => exact fun _ => (ih _).merge (known _ (Nat.mod_lt _ positive)) _

/-! #### Cuts -/

/-- The graph of one connected colour, laid out so that a few shifts test all its edges at once. -/
structure Web where
  colour : Nat
  /-- The colour's bit, for every vertex. -/
  stripe : Nat
  /-- `(shift, starts)` stands for an edge from each bit `i` of `starts` to the bit `shift + i`. -/
  links : List (Nat × Nat)

def Web.arrow (w : Web) (i j : Nat) : Bool := w.links.any fun l => Nat.beq (Nat.add l.1 i) j && has l.2 i

def Web.joins (w : Web) (colours u v : Nat) : Bool :=
  w.arrow (Nat.add (Nat.mul u colours) w.colour) (Nat.add (Nat.mul v colours) w.colour) ||
  w.arrow (Nat.add (Nat.mul v colours) w.colour) (Nat.add (Nat.mul u colours) w.colour)

/-- The colour has to be connected, and the stripe is what it should be. -/
noncomputable def Web.fits (w : Web) (P : Problem) : Bool :=
  P.constraints.any (fun | .connected c => Nat.beq c w.colour | _ => false) &&
  below P.vertices fun v => Nat.beq (allowed P w.stripe v) (Nat.pow 2 w.colour)

def Web.Sound (w : Web) (P : Problem) : Prop :=
  w.fits P = true ∧ ∀ e ∈ P.edges, w.joins P.colours e.1 e.2 = true

theorem webs_sound {P : Problem} {webs : List Web}
    (h : every webs (fun w => w.fits P && every P.edges fun e => w.joins P.colours e.1 e.2) = true) :
    ∀ w ∈ webs, w.Sound P := by
  simpa only [every_iff, Bool.and_eq_true, Web.Sound] using h

/-- No arrow leads from a bit of `a` to a bit of `b`. -/
noncomputable def Web.apart (w : Web) (a b : Nat) : Bool :=
  every w.links fun l => Nat.beq (Nat.land (Nat.shiftLeft (Nat.land a l.2) l.1) b) 0

theorem Web.apart_sound {w : Web} {a b i j : Nat} (h : w.apart a b = true) (arrow : w.arrow i j = true)
    (hi : a.testBit i = true) (hj : b.testBit j = true) : False := by
  simp only [Web.arrow, List.any_eq_true, Bool.and_eq_true, Nat.beq_eq, has_eq, Nat.add_eq] at arrow
  obtain ⟨l, member, rfl, starts⟩ := arrow
  have zero : ((a &&& l.2) <<< l.1) &&& b = 0 := Nat.eq_of_beq_eq_true (every_iff.1 h l member)
  have := congrArg (Nat.testBit · (l.1 + i)) zero
  simp [hi, hj, starts] at this

/-- The places that the box leaves to the colour fall into two sides with no edge between them. Without
the colour on the near side the box lies within `first`, and without it on the far side, within `second`. -/
noncomputable def Web.cuts (w : Web) (box side first second : Nat) : Bool :=
  let near := Nat.land (Nat.land box w.stripe) side
  let far := Nat.xor (Nat.land box w.stripe) near
  w.apart near far && (w.apart far near && (within box (Nat.lor first near) && within box (Nat.lor second far)))

theorem Barren.escape {P : Problem} {x : Nat → Nat} {a b box : Nat} (ha : Barren P a) (hx : P.Solution x)
    (inside : Inside P x box) (h : within box (a ||| b) = true) :
    ∃ v < P.vertices, b.testBit (v * P.colours + x v) = true :=
  Classical.byContradiction fun none => ha x hx fun v hv => by
    have := within_bit h (inside v hv)
    rw [Nat.testBit_or, Bool.or_eq_true] at this
    exact this.resolve_right fun bit => none ⟨v, hv, bit⟩

theorem Web.cuts_sound {P : Problem} {w : Web} (sound : w.Sound P) {box side first second : Nat}
    (h1 : Barren P first) (h2 : Barren P second) (h : w.cuts box side first second = true) : Barren P box := by
  intro x hx inside
  obtain ⟨fits, edges⟩ := sound
  simp only [Web.fits, Bool.and_eq_true, List.any_eq_true, below_iff] at fits
  have piece : P.Holds x (.connected w.colour) := by
    obtain ⟨k, member, is⟩ := fits.1
    cases k with
    | connected c => exact Nat.eq_of_beq_eq_true is ▸ hx.2 _ member
    | _ => cases is
  have stripe : ∀ v < P.vertices, w.stripe.testBit (v * P.colours + x v) = decide (w.colour = x v) := by
    intro v hv
    have e : (w.stripe >>> (v * P.colours)) % 2 ^ P.colours = 2 ^ w.colour := Nat.eq_of_beq_eq_true (fits.2 v hv)
    simpa [hx.1 v hv, Nat.testBit_two_pow] using congrArg (Nat.testBit · (x v)) e
  simp only [Web.cuts, Bool.and_eq_true] at h
  generalize hn : Nat.land (Nat.land box w.stripe) side = near at h
  generalize hf : Nat.xor (Nat.land box w.stripe) near = far at h
  have sides : ∀ v < P.vertices,
      (x v = w.colour ↔ near.testBit (v * P.colours + x v) = true ∨ far.testBit (v * P.colours + x v) = true) ∧
      ¬ (near.testBit (v * P.colours + x v) = true ∧ far.testBit (v * P.colours + x v) = true) := by
    intro v hv
    rw [← show (box &&& w.stripe) ^^^ near = far from hf, ← show (box &&& w.stripe) &&& side = near from hn]
    simp only [Nat.testBit_xor, Nat.testBit_and, inside v hv, stripe v hv]
    cases side.testBit (v * P.colours + x v) <;> simp [eq_comm]
  obtain ⟨a, ha, nearA⟩ := h1.escape hx inside h.2.2.1
  obtain ⟨b, hb, farB⟩ := h2.escape hx inside h.2.2.2
  -- A path of the colour that starts on the near side stays there.
  have stays : ∀ v, Joined P.Edge (fun v => v < P.vertices ∧ x v = w.colour) a v →
      v < P.vertices ∧ near.testBit (v * P.colours + x v) = true := by
    intro v path
    induction path with
    | start => exact ⟨ha, nearA⟩
    | @step u v _ edge hv ih =>
      refine ⟨hv.1, ((sides v hv.1).1.1 hv.2).resolve_right fun farV => ?_⟩
      have nearU := ih.2
      rw [(sides u ih.1).1.2 (.inl ih.2)] at nearU
      rw [hv.2] at farV
      have joins : w.joins P.colours u v = true :=
        edge.elim (edges (u, v)) fun e => (Bool.or_comm _ _).trans (edges (v, u) e)
      rw [Web.joins, Bool.or_eq_true] at joins
      exact joins.elim (Web.apart_sound h.1 · nearU farV) (Web.apart_sound h.2.1 · farV nearU)
  have path := piece a b ⟨ha, (sides a ha).1.2 (.inl nearA)⟩ ⟨hb, (sides b hb).1.2 (.inr farB)⟩
  exact (sides b hb).2 ⟨(stays b path).2, farB⟩

/-! #### Steps -/

inductive Step
  /-- The box leaves this vertex no colour. -/
  | void (vertex : Nat)
  /-- The box breaks this constraint; if that is a `differ`, by having this colour twice. -/
  | rule (constraint colour : Nat)
  /-- The box cuts a connected colour in two, and two earlier boxes show that each side holds some of it. -/
  | cut (web side first second : Nat)
  /-- The box lies within a chain of merges of earlier boxes. -/
  | resolve (length hints : Nat)

/-- Does the step show that box `i` is barren, given those before it? -/
noncomputable def Step.shows (P : Problem) (webs : List Web) (box : Nat → Nat) (i : Nat) (step : Step) : Bool :=
  Step.rec
    (fun v => Nat.blt v P.vertices && Nat.beq (allowed P (box i) v) 0)
    (fun k colour => entry P.constraints k (breaks P (box i) colour))
    (fun k side first second => Nat.blt first i && (Nat.blt second i &&
      entry webs k fun w => w.cuts (box i) side (box first) (box second)))
    (fun length hints => Bool.rec false (within (box i) (chain P box i length hints)) (Nat.ble 1 i))
    step

/-- The webs are right, and the first `i` boxes are barren. -/
def Known (P : Problem) (webs : List Web) (box : Nat → Nat) (i : Nat) : Prop :=
  (∀ w ∈ webs, w.Sound P) ∧ ∀ j < i, Barren P (box j)

/-- The steps show, in turn, the boxes from a given one up to just before `stop`. -/
noncomputable def replay (P : Problem) (webs : List Web) (box : Nat → Nat) (stop : Nat) (steps : List Step) :
    Nat → Bool :=
  List.rec (fun i => Nat.beq i stop)
    (fun step _ rest i => Bool.rec false (rest (Nat.add i 1)) (step.shows P webs box i)) steps

section
variable {P : Problem} {webs : List Web} {box : Nat → Nat} {i : Nat}

theorem Known.start (h : ∀ w ∈ webs, w.Sound P) : Known P webs box 0 :=
  ⟨h, fun _ h => absurd h (Nat.not_lt_zero _)⟩

theorem Known.step (known : Known P webs box i) {step : Step} (h : step.shows P webs box i = true) :
    Barren P (box i) := by
  cases step with
  | void v =>
    simp only [Step.shows, Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at h
    intro x hx inside
    simpa [h.2] using allowed_bit hx inside h.1
  | rule k colour =>
    obtain ⟨k, member, broken⟩ := entry_mem h
    exact fun x hx inside => breaks_sound hx inside broken (hx.2 k member)
  | cut k side first second =>
    simp only [Step.shows, Bool.and_eq_true, Nat.blt_eq] at h
    obtain ⟨w, member, cuts⟩ := entry_mem h.2.2
    exact Web.cuts_sound (known.1 w member) (known.2 _ h.1) (known.2 _ h.2.1) cuts
  | resolve length hints =>
    simp only [Step.shows, rec_and, Bool.and_eq_true, Nat.ble_eq] at h
    exact (chain_sound known.2 h.1 length hints).shrink h.2

theorem Known.extend (known : Known P webs box i) {stop : Nat} (steps : List Step)
    (h : replay P webs box stop steps i = true) : Known P webs box stop := by
  induction steps generalizing i with
  | nil => exact Nat.eq_of_beq_eq_true h ▸ known
  | cons step steps ih =>
    have h := (rec_and (step.shows P webs box i) (replay P webs box stop steps (i + 1))).symm.trans h
    rw [Bool.and_eq_true] at h
    exact ih ⟨known.1, Nat.forall_lt_succ_right.2 ⟨known.2, known.step h.1⟩⟩ h.2

/-- If the last box allows everything, there is no solution. -/
theorem Known.finish (known : Known P webs box i)
    (h : (Nat.blt 0 i && within (2 ^ (P.vertices * P.colours) - 1) (box (i - 1))) = true) :
    ¬ ∃ x, P.Solution x := by
  rw [Bool.and_eq_true, Nat.blt_eq] at h
  refine fun ⟨x, hx⟩ => (known.2 (i - 1) (by omega)).shrink h.2 x hx fun v hv => ?_
  have := Nat.mul_le_mul_right P.colours (Nat.succ_le_of_lt hv)
  have := hx.1 v hv
  rw [Nat.succ_mul] at *
  rw [Nat.testBit_two_pow_sub_one, decide_eq_true_eq]
  omega

end

/-! #### Storing the boxes

The theorems above hold for any function `box`, so nothing has to be proved about this one. -/

/-- Numbered pages, each a number that holds several boxes side by side. -/
inductive Book
  | page (boxes : Nat)
  | fork (even odd : Book)

noncomputable def Book.turn (book : Book) : Nat → Nat :=
  Book.rec (fun boxes _ => boxes)
    (fun _ _ even odd p => Bool.rec (odd (Nat.div p 2)) (even (Nat.div p 2)) (Nat.beq (Nat.mod p 2) 0)) book

/-- `Nat.rec` makes the lazy kernel work out the page's number first, so that it finds each page only once. -/
noncomputable def Book.box (book : Book) (width perPage i : Nat) : Nat :=
  Nat.rec 0
    (fun p _ => Nat.mod (Nat.shiftRight (book.turn p) (Nat.mul (Nat.mod i perPage) width)) (Nat.pow 2 width))
    (Nat.add (Nat.div i perPage) 1)
