import Checker.Certificate

/-! # The program

`checker FOLDER…` prints `verified` or `rejected: REASON` for each certificate, and ends with status 0 only if all are
verified. With no arguments, it takes a folder from each line of its standard input. -/

open Prover System

/-- info: 'Prover.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

def readPresent (folder : FilePath) (names : List String) : IO Files :=
  names.filterMapM fun (name : String) => do
    if ← (folder / name).pathExists then return some (name, ← IO.FS.readBinFile (folder / name)) else return none

/-- The folder of each part or lemma has an entry too, whose name ends in a slash. -/
def readFiles (folder : FilePath) : IO Files := do
  let mut files ← readPresent folder ("problem.json" :: "claim.json" :: refutationFiles)
  for kind in ["parts", "lemmas"] do
    if ← (folder / kind).isDir then
      for entry in ← (folder / kind).readDir do
        unless entry.fileName.startsWith "." do
          let own := s!"{kind}/{entry.fileName}/"
          files := (own, .empty) :: (← readPresent folder (("part.json" :: refutationFiles).map (own ++ ·))) ++ files
  return files

/-- Returns the exit status. -/
def report (folder : FilePath) : IO Nat := do
  let result ← try check <$> readFiles folder catch error => pure (.error s!"cannot read it: {(toString error).quote}")
  let (line, status) := match result with
    | .ok _ => ("verified", 0)
    | .error reason => (s!"rejected: {reason}", 1)
  IO.println line
  (← IO.getStdout).flush
  return status

def main (folders : List String) : IO UInt32 := do
  let mut status := (← folders.mapM fun (folder : String) => report folder).foldl max 0
  while folders.isEmpty do
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    status := max (← report (line.dropSuffix "\n").toString) status
  return status.toUInt32
