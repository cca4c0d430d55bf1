/-! # Looking things up

The checker runs both as compiled code and in Lean's kernel, which has no arrays. So it keeps things in binary trees. -/

namespace Prover

/-- Entries by their keys. A node parts them by one bit of the key. -/
inductive Index (α : Type)
  | leaf (entries : List (Nat × α))
  | node (bit : Nat) (clear set : Index α)

namespace Index
variable {α : Type}

/-! The kernel runs a recursor several times as fast as a definition by cases, but the compiler takes no recursor. So the
busiest functions are written in both ways, and `csimp` tells the compiler of the proof that they are equal. -/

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

noncomputable def find (key : Nat) (index : Index α) : List α :=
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
  fun_induction among <;> grind [Nat.beq_eq]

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
    have := one_bit key depth
    simp only [build, findCompiled]
    split <;> simp only [ih, mem_sift] <;> grind [Nat.beq_eq, Nat.land_eq, Nat.pow_eq]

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

/-- A set of numbers. -/
def ofKeys (keys : List Nat) : Index Unit := of (keys.map (·, ()))

def has (index : Index α) (key : Nat) : Bool := !(index.find key).isEmpty

@[simp] theorem has_ofKeys {keys : List Nat} {key : Nat} : (ofKeys keys).has key = true ↔ key ∈ keys := by
  simp [has, ofKeys, List.isEmpty_eq_false_iff_exists_mem, -List.isEmpty_eq_false_iff]

end Index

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
