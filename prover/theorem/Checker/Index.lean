/-! # Looking things up

The checker runs both as compiled code and in Lean's kernel, which has no arrays. So it keeps things in binary trees. -/

namespace Prover

/-- `Nat.rec` makes the lazy kernel work out the number first, so that it can remember the result. -/
noncomputable def forcing {α : Type} (n : Nat) (next : Nat → α) : α :=
  Nat.rec (next 0) (fun m _ => next m) (Nat.add n 1)

theorem forcing_eq {α : Type} (n : Nat) (next : Nat → α) : forcing n next = next n := rfl

@[inline] def forcingCompiled {α : Type} (n : Nat) (next : Nat → α) : α := next n

@[csimp] theorem forcing_compiled : @forcing = @forcingCompiled := rfl

/-- Entries by their keys. A node parts them by one bit of the key. -/
inductive Index (α : Type)
  | leaf (entries : List (Nat × α))
  | node (bit : Nat) (clear set : Index α)

namespace Index
variable {α : Type}

/-! The kernel runs a recursor several times as fast as a definition by cases, but the compiler takes no recursor. So
the busiest functions are written in both ways, and `csimp` tells the compiler of the proof that they are equal. -/

/-- The entries whose keys have this in that bit. -/
noncomputable def sift (bit value : Nat) (entries : List (Nat × α)) : List (Nat × α) :=
  List.rec [] (fun entry _ rest => Bool.rec rest (entry :: rest) (Nat.beq (Nat.land entry.1 bit) value)) entries

def siftCompiled (bit value : Nat) (entries : List (Nat × α)) :=
  entries.filter fun entry => Nat.beq (entry.1 &&& bit) value

@[csimp] theorem sift_eq : @sift = @siftCompiled := by
  funext α bit value entries
  induction entries with
  | nil => rfl
  | cons entry rest ih =>
    show (Bool.rec (sift bit value rest) (entry :: sift bit value rest) (Nat.beq (entry.1 &&& bit) value) : List _) = _
    cases h : Nat.beq (entry.1 &&& bit) value <;> simp only [ih, siftCompiled, List.filter, h]

def build : Nat → List (Nat × α) → Index α
  | 0, entries => leaf entries
  | depth + 1, entries =>
    let bit := Nat.pow 2 depth
    node bit (build depth (sift bit 0 entries)) (build depth (sift bit bit entries))

def of (entries : List (Nat × α)) : Index α := build (Nat.log2 entries.length - 1) entries

noncomputable def find (key : Nat) (index : Index α) : List α := forcing key fun key =>
  Index.rec (List.rec [] fun entry _ rest => Bool.rec rest (entry.2 :: rest) (Nat.beq entry.1 key))
    (fun bit _ _ clear set => Bool.rec set clear (Nat.beq (Nat.land key bit) (nat_lit 0))) index

def among (key : Nat) : List (Nat × α) → List α
  | [] => []
  | entry :: rest => match Nat.beq entry.1 key with | true => entry.2 :: among key rest | false => among key rest

def findCompiled (key : Nat) : Index α → List α
  | leaf entries => among key entries
  | node bit clear set =>
    match Nat.beq (Nat.land key bit) 0 with | true => findCompiled key clear | false => findCompiled key set

@[csimp] theorem find_eq : @find = @findCompiled := by
  funext α key index
  induction index with
  | leaf entries =>
    induction entries with
    | nil => rfl
    | cons entry rest ih =>
      show (Bool.rec (find key (leaf rest)) (entry.2 :: find key (leaf rest)) (Nat.beq entry.1 key) : List _) = _
      cases h : Nat.beq entry.1 key <;> simp only [ih, findCompiled, among, h]
  | node bit clear set one other =>
    show (Bool.rec (find key set) (find key clear) (Nat.beq (Nat.land key bit) 0) : List _) = _
    cases h : Nat.beq (Nat.land key bit) 0 <;> simp only [one, other, findCompiled, h]

def first (index : Index α) (key : Nat) : Option α := (index.find key).head?

def numbered : Nat → List α → List (Nat × α)
  | _, [] => []
  | start, item :: rest => (start, item) :: numbered (Nat.succ start) rest

/-- Each item under its position. -/
def ofList (items : List α) : Index α := of (numbered 0 items)

theorem mem_sift {bit value : Nat} {entries : List (Nat × α)} {e : Nat × α} :
    e ∈ sift bit value entries ↔ e ∈ entries ∧ e.1 &&& bit = value := by
  simp [sift_eq, siftCompiled]

theorem mem_among {key : Nat} {entries : List (Nat × α)} {a : α} : a ∈ among key entries ↔ (key, a) ∈ entries := by
  induction entries with
  | nil => exact iff_of_false List.not_mem_nil List.not_mem_nil
  | cons entry rest ih =>
    rw [List.mem_cons, ← ih, Prod.ext_iff]
    show a ∈ (match Nat.beq entry.1 key with | true => _ | false => _) ↔ _
    cases same : Nat.beq entry.1 key
    · exact ⟨.inr, (·.resolve_left fun h => Nat.ne_of_beq_eq_false same h.1.symm)⟩
    · exact List.mem_cons.trans (or_congr_left (and_iff_right (Nat.eq_of_beq_eq_true same).symm).symm)

theorem one_bit (key depth : Nat) : key &&& 2 ^ depth = 0 ∨ key &&& 2 ^ depth = 2 ^ depth := by
  cases h : key.testBit depth
  · exact .inl (Nat.eq_of_testBit_eq fun i => by simp [Nat.testBit_two_pow]; grind)
  · exact .inr (Nat.eq_of_testBit_eq fun i => by simp [Nat.testBit_two_pow]; grind)

@[simp] theorem mem_find {key : Nat} {entries : List (Nat × α)} {a : α} :
    a ∈ (of entries).find key ↔ (key, a) ∈ entries := by
  rw [find_eq, of]
  generalize Nat.log2 _ - 1 = depth
  induction depth generalizing entries with
  | zero => exact mem_among
  | succ depth ih =>
    show a ∈ (match Nat.beq (key &&& 2 ^ depth) 0 with | true => _ | false => _) ↔ _
    cases clear : Nat.beq (key &&& 2 ^ depth) 0 <;> refine (ih.trans mem_sift).trans (and_iff_left ?_)
    · exact (one_bit key depth).resolve_left (Nat.ne_of_beq_eq_false clear)
    · exact Nat.eq_of_beq_eq_true clear

theorem mem_of_first {key : Nat} {entries : List (Nat × α)} {a : α} (h : (of entries).first key = some a) :
    (key, a) ∈ entries := mem_find.1 (List.mem_of_mem_head? h)

theorem mem_numbered {start i : Nat} {items : List α} {a : α} :
    (i, a) ∈ numbered start items ↔ start ≤ i ∧ items[i - start]? = some a := by
  have same : ∀ start, numbered start items = (items.zipIdx start).map Prod.swap := by
    induction items with
    | nil => exact fun _ => rfl
    | cons _ _ ih => exact fun start => congrArg (_ :: ·) (ih (start + 1))
  rw [same, ← List.mk_mem_zipIdx_iff_le_and_getElem?_sub, List.mem_map]
  exact ⟨fun ⟨_, listed, equal⟩ => by cases equal; exact listed, fun listed => ⟨_, listed, rfl⟩⟩

@[simp] theorem first_ofList (items : List α) (i : Nat) : (ofList items).first i = items[i]? := by
  cases h : (ofList items).first i with
  | some a => exact (mem_numbered.1 (mem_of_first h)).2.symm
  | none =>
    refine (Option.eq_none_iff_forall_ne_some.2 fun a there => ?_).symm
    have := mem_find.2 (mem_numbered (start := 0).2 ⟨Nat.zero_le i, there⟩)
    simp_all [first, ofList, -mem_find]

end Index

/-- The number that has these bits. -/
noncomputable def bitsOf (keys : List Nat) : Nat :=
  List.rec 0 (fun key _ rest => Nat.lor (Nat.shiftLeft 1 key) rest) keys

theorem testBit_single (l k : Nat) : (Nat.shiftLeft 1 l).testBit k = decide (l = k) := by
  simp [Nat.shiftLeft_eq', Nat.one_shiftLeft, Nat.testBit_two_pow]

theorem testBit_bitsOf {keys : List Nat} {key : Nat} : (bitsOf keys).testBit key = true ↔ key ∈ keys := by
  induction keys with
  | nil => exact iff_of_false (by show ¬ Nat.testBit 0 key; simp) List.not_mem_nil
  | cons first rest ih =>
    show (Nat.shiftLeft 1 first ||| bitsOf rest).testBit key = true ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, ih, testBit_single, decide_eq_true_eq, List.mem_cons, eq_comm]

/-- A set of numbers. The kernel keeps it as the bits of one number, and compiled code as an index. -/
structure Keys where
  members : List Nat
  has : Nat → Bool
  mem : ∀ {key}, has key = true ↔ key ∈ members

noncomputable def Keys.of (keys : List Nat) : Keys where
  members := keys
  has key := Nat.beq (Nat.mod (Nat.shiftRight (bitsOf keys) key) 2) 1
  mem {key} := by
    rw [← testBit_bitsOf, Nat.beq_eq, Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq, ← Nat.shiftRight_eq_div_pow]
    rfl

def Keys.ofCompiled (keys : List Nat) : Keys :=
  let index := Index.of (keys.map (·, ()))
  ⟨keys, fun key => !(index.find key).isEmpty, by
    simp [index, List.isEmpty_eq_false_iff_exists_mem, -List.isEmpty_eq_false_iff]⟩

@[simp] theorem Keys.has_of {keys : List Nat} {key : Nat} : (Keys.of keys).has key = true ↔ key ∈ keys := (of keys).mem

@[csimp] theorem Keys.of_eq : @Keys.of = @Keys.ofCompiled := by
  funext keys
  have same : (of keys).has = (ofCompiled keys).has :=
    funext fun _ => Bool.eq_iff_iff.2 (has_of.trans (ofCompiled keys).mem.symm)
  unfold of ofCompiled at *
  congr
/-- It spreads numbers over the keys of an index. No proof depends on how. -/
def scramble (n : Nat) : Nat := let m := Nat.mod (Nat.add n 123456789) 2147483629; Nat.mod (Nat.mul m m) 2147483587

def keyOfList (numbers : List Nat) : Nat := numbers.foldr (fun n key => scramble (Nat.add n (Nat.mul 31 key))) 0

/-- A set of lists. -/
def Index.ofLists (lists : List (List Nat)) : Index (List Nat) := .of (lists.map fun l => (keyOfList l, l))

def Index.hasList (index : Index (List Nat)) (l : List Nat) : Bool := (index.find (keyOfList l)).contains l

@[simp] theorem Index.hasList_ofLists {lists : List (List Nat)} {l : List Nat} :
    (ofLists lists).hasList l = true ↔ l ∈ lists := by
  simp [hasList, ofLists]

/-- The kernel checks a long list a piece at a time. -/
theorem all_append {α : Type} {test : α → Bool} {one other : List α} (h : one.all test = true)
    (h' : other.all test = true) : (one ++ other).all test = true := by
  simp only [List.all_append, h, h', Bool.and_self]

/-- Entry `i` of a table that is packed into one number, at `width` bits an entry. -/
def unpack (width table i : Nat) : Nat := Nat.mod (Nat.shiftRight table (Nat.mul i width)) (Nat.pow 2 width)

end Prover
