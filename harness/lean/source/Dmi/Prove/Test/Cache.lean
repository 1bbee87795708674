module
public import Dmi.Prove.Test.Code
public import Lean

/-! The monad of translation, and the cache through which a definition is translated only once. -/

public section
open Lean Meta
namespace Dmi.Test

/-- What becomes of a constant's parameter. -/
inductive Role where
  /-- A type. The constant is translated anew for each closed one. -/
  | type
  /-- An instance. Likewise, but one that is not closed is passed as a value. -/
  | instance
  | erased
  | value
  deriving Inhabited, BEq

structure Signature where
  roles : Array Role
  /-- Whether the constant is a proposition or a predicate. -/
  isRelation : Bool

/-- What a piece of code mentions. -/
structure Mentions where
  literals : Array Expr := #[]
  functions : Array Nat := #[]
  deriving Inhabited

structure Cache where
  program : Program := {}
  /-- The place in `program` of each translated function. -/
  functions : ExprStructMap Nat := {}
  /-- By function. -/
  mentions : Array Mentions := #[]
  shapes : ExprStructMap Shape := {}
  constrained : ExprStructMap Bool := {}
  signatures : NameMap Signature := {}
  /-- The constants that all this was made from. -/
  sources : NameMap ConstantInfo := {}
  /-- Of the code being translated. -/
  current : Mentions := {}
  deriving Inhabited

/-- Where the free variables are among the locals of the code being translated. -/
structure Scope where
  slots : List (FVarId × Nat) := []
  size : Nat := 0

abbrev TranslateM := ReaderT Scope <| StateRefT Cache MetaM

/-- Kept outside the environment, so that it outlives a search's backtracking. -/
private initialize sharedCache : IO.Ref Cache ← IO.mkRef {}

/-- Runs a translation, from the shared cache if this environment has all its sources. -/
def TranslateM.run (x : TranslateM α) : MetaM α := withoutExporting <| withDefault do
  let env ← getEnv
  let cache ← sharedCache.get
  let isCurrent := cache.sources.all fun name source =>
    (env.find? name).any fun info => unsafe ptrEq info source
  let start := if isCurrent then { cache with current := {} } else {}
  let (result, cache) ← (ReaderT.run x {}).run start
  sharedCache.set cache
  return result

/-- Looks up a constant that something in the cache will depend on. -/
def source (name : Name) : TranslateM ConstantInfo := do
  let info ← getConstInfo name
  modify fun cache => { cache with sources := cache.sources.insert name info }
  return info

/-- Makes the cache depend on the constants of `key`. -/
def addSources (key : Expr) : TranslateM Unit :=
  key.getUsedConstants.forM (discard <| source ·)

/-- Whether a constant belongs to Lean's own library. -/
def isFromLibrary (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    [`Init, `Std, `Lean].contains env.header.modules[index.toNat]!.module.getRoot

/-- Runs `k` with `x` standing for an existing local. -/
def withAlias (x : Expr) (slot : Nat) (k : TranslateM α) : TranslateM α :=
  withReader (fun scope => { scope with slots := (x.fvarId!, slot) :: scope.slots }) k

/-- Runs `k` with `count` more locals, and gives it the place of the first. -/
def withSlots (count : Nat) (k : Nat → TranslateM α) : TranslateM α := do
  withReader (fun scope => { scope with size := scope.size + count }) (k (← read).size)

/-- Runs `k` with a new local for each of `xs`. -/
def withLocals (xs : Array Expr) (k : TranslateM α) : TranslateM α :=
  xs.foldr (init := k) fun x k => withSlots 1 (withAlias x · k)

def slotOf? (x : Expr) : TranslateM (Option Nat) := return (← read).slots.lookup x.fvarId!

def isBound (x : Expr) : TranslateM Bool := return (← slotOf? x).isSome

/-- The place of the function called `key`. The first time, `body` makes its code. -/
def function (key : Expr) (body : TranslateM Code) : TranslateM Nat := do
  let index ← (← get).functions[ExprStructEq.mk key]?.getDM do
    addSources key
    let { program, current := outer, .. } ← get
    let index := program.functions.size
    modify fun cache => { cache with
      functions := cache.functions.insert key index, current := {}
      program.functions := cache.program.functions.push default
      mentions := cache.mentions.push {} }
    let code ← try withReader (fun _ => {}) body
      catch _ => pure (.unsupported s!"`{key.getAppFn.constName}`")
    let isLibrary := isFromLibrary (← getEnv) key.getAppFn.constName
    modify fun cache => { cache with
      program.functions := cache.program.functions.set! index code, current := outer
      mentions := cache.mentions.set! index (if isLibrary then {} else cache.current) }
    return index
  modify fun cache => { cache with current.functions := cache.current.functions.push index }
  return index

def noteLiteral (literal : Expr) : TranslateM Unit :=
  modify fun cache => { cache with current.literals := cache.current.literals.push literal }

/-- The literals of the code translated in this run, and of the user's functions that it calls. -/
partial def literals : TranslateM Literals := do
  let { current, mentions, .. } ← get
  let rec visit (found : Array Expr × Array Nat) (code : Mentions) :=
    code.functions.foldl (init := (found.1 ++ code.literals, found.2)) fun (literals, seen) f =>
      if seen.contains f then (literals, seen) else visit (literals, seen.push f) mentions[f]!
  return (visit (#[], #[]) current).1.toList.eraseDups.foldl (init := {}) fun all literal =>
    match literal with
    | .lit (.natVal n) => { all with numbers := all.numbers.push n }
    | .lit (.strVal s) => { all with strings := all.strings.push s }
    | .app _ (.lit (.natVal n)) => { all with chars := all.chars.push (.ofNat n) }
    | _ => all

end Dmi.Test
