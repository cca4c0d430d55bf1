/-! # Reading untrusted JSON

Whatever is not exactly as expected is rejected, never repaired. Lean's own reader would let a repeated key through, and
take `1.0` for an integer. -/

namespace Prover

abbrev Read := Except String

def require (condition : Bool) (reason : String) : Read Unit := if condition then .ok () else .error reason

def blaming {α : Type} (place : String) (result : Read α) : Read α := result.mapError (s!"{place}: {·}")

inductive Json
  | null
  | bool (value : Bool)
  | integer (value : Int)
  | fraction
  | text (value : String)
  | list (items : List Json)
  | object (fields : List (String × Json))
  deriving Inhabited

namespace Json

/-- The state is a position in the bytes. -/
abbrev Parser := EStateM String Nat

variable (data : ByteArray)

/-- Past the end, it is 0. -/
@[inline] def byteAt (i : Nat) : Char := if h : i < data.size then .ofUInt8 data[i] else '\x00'

@[specialize] def skipWhile (test : Char → Bool) (i : Nat) : Nat :=
  if h : i < data.size then if test (.ofUInt8 data[i]) then skipWhile test (i + 1) else i else i
termination_by data.size - i

def afterSpace (i : Nat) : Nat := skipWhile data Char.isWhitespace i

@[inline] def skip (expected : Char) : Parser Bool :=
  modifyGet fun i => if byteAt data i == expected then (true, i + 1) else (false, i)

@[inline] def sign (expected : Char) : Parser Bool := do modify (afterSpace data); skip data expected

def malformed {α : Type} : Parser α := do throw s!"malformed JSON at byte {← get}"

def digits : Parser Nat := do
  let start ← get
  let stop := skipWhile data Char.isDigit start
  if stop == start || stop > start + 4300 then malformed else
  set stop
  return data.foldl (fun value byte => 10 * value + (byte.toNat - '0'.toNat)) 0 start stop

def number : Parser Json := do
  let isNegative ← skip data '-'
  let size ← if ← skip data '0' then pure 0 else digits data
  let hasPoint ← skip data '.'
  if hasPoint then discard (digits data)
  let hasExponent ← skip data 'e' <||> skip data 'E'
  if hasExponent then discard (skip data '+' <||> skip data '-'); discard (digits data)
  return if hasPoint || hasExponent then .fraction else .integer (if isNegative then -(size : Int) else size)

/-- What follows a backslash. Text is only ever compared with keywords, so half of a surrogate pair may become 0. -/
def escape : Parser Char := do
  let letter := byteAt data (← getModify (· + 1))
  if letter == 'u' then
    let mut code := 0
    for _ in [0:4] do
      let value := "0123456789abcdef".toList.idxOf (byteAt data (← getModify (· + 1))).toLower
      if value == 16 then malformed
      code := 16 * code + value
    return .ofNat code
  match ("\"\\/bfnrt".toList.zip "\"\\/\x08\x0c\n\r\t".toList).lookup letter with
  | some meant => return meant
  | none => malformed

/-- After its opening quotation mark. -/
def string : Parser String := do
  let mut text := ""
  for _ in [0:data.size] do
    let start ← get
    let stop := skipWhile data (fun c => c != '"' && c != '\\' && c ≥ ' ') start
    let some piece := String.fromUTF8? (data.extract start stop) | malformed
    text := if text.isEmpty then piece else text ++ piece
    set stop
    if ← skip data '"' then return text
    if ← skip data '\\' then text := text.push (← escape data) else break
  malformed

/-- Items with commas between them, up to the closing bracket. -/
@[specialize] def items {α : Type} (item : Parser α) (closing : Char) : Parser (List α) := do
  if ← sign data closing then return []
  let mut found := []
  for _ in [0:data.size] do
    found := (← item) :: found
    if ← sign data closing then return found.reverse
    unless ← skip data ',' do break
  malformed

def word : Parser Json := do
  for (spelt, meant) in [("true", Json.bool true), ("false", .bool false), ("null", .null)] do
    if data.extract (← get) ((← get) + spelt.length) == spelt.toUTF8 then modify (· + spelt.length); return meant
  malformed

def areDistinct : List String → Bool
  | [] => true
  | key :: rest => !rest.contains key && areDistinct rest

def value : Nat → Parser Json
  | 0 => throw "the JSON is nested too deeply"
  | depth + 1 => do
    if ← sign data '"' then return .text (← string data)
    if ← skip data '[' then return .list (← items data (value depth) ']')
    if ← skip data '{' then
      let fields ← items data (closing := '}') do
        unless ← sign data '"' do malformed
        let key ← string data
        unless ← sign data ':' do malformed
        return (key, ← value depth)
      unless areDistinct (fields.map (·.1)) do throw "a key is repeated"
      return .object fields
    if (byteAt data (← get)).isAlpha then word data else number data

def parse : Read Json :=
  match value data 500 0 with
  | .ok json stop => if afterSpace data stop == data.size then .ok json else .error s!"malformed JSON at byte {stop}"
  | .error reason _ => .error reason

def withoutByteOrderMark : ByteArray := if data.extract 0 3 == "\uFEFF".toUTF8 then data.extract 3 data.size else data

/-! ## Taking it apart -/

def get? : Json → String → Option Json
  | .object fields, key => fields.lookup key
  | _, _ => none

def has (json : Json) (key : String) : Bool := (json.get? key).isSome

def get (json : Json) (key : String) (default : Json := .null) : Json := (json.get? key).getD default

/-- It must be an object with all the required keys, and no others but the optional ones. -/
def requireKeys (json : Json) (required : List String) (optional : List String := []) : Read Unit := do
  let .object fields := json | throw "expected an object"
  for (key, _) in fields do
    unless required.contains key || optional.contains key do throw s!"unknown key {key.quote}"
  for key in required do
    unless json.has key do throw s!"missing key {key.quote}"

def asList : Json → Read (List Json) | .list items => .ok items | _ => .error "expected a list"

def asListOf (json : Json) (length : Nat) : Read (List Json) := do
  let items ← json.asList
  if items.length == length then pure items else throw s!"expected a list of {length}"

def asPair : Json → Read (Json × Json) | .list [one, other] => .ok (one, other) | _ => .error "expected a list of 2"

def each {α : Type} (json : Json) (read : Json → Read α) : Read (List α) := do (← json.asList).mapM read

/-- The list under this key, which may be left out. -/
def eachIn {α : Type} (json : Json) (key : String) (read : Json → Read α) : Read (List α) :=
  (json.get key (.list [])).each read

def asInteger : Json → Read Int | .integer value => .ok value | _ => .error "expected an integer"

def asText : Json → Read String | .text value => .ok value | _ => .error "expected text"

/-- A number that is too long for JSON readers may be written as text. -/
def asLongInteger : Json → Read Int
  | .text digits => (digits.toInt?.filter fun _ => !digits.contains '_').getDM (throw "expected an integer")
  | json => json.asInteger

def asIndex (size : Nat) (json : Json) : Read Nat := do
  let value ← json.asInteger
  if 0 ≤ value ∧ value < size then pure value.toNat else throw s!"{value} is out of range"

def asPositive (json : Json) : Read Nat := do
  let value ← json.asInteger
  if 0 < value then pure value.toNat else throw s!"{value} is not positive"

/-- So many positive numbers under this key, or else ones. -/
def weights (json : Json) (key : String) (length : Nat) : Read (List Nat) :=
  match json.get? key with
  | some listed => do (← listed.asListOf length).mapM asPositive
  | none => pure (.replicate length 1)

end Json

def readJson (data : ByteArray) : Read Json := Json.parse (Json.withoutByteOrderMark data)

end Prover
