module
public import Dmi.Prove.Explore.Symbols

/-! The functions of Lean's library that a user's definitions are compared with. -/

public section
open Lean Meta
namespace Dmi.Explore

/-- Those of the named functions that can be applied to arguments of these types. -/
private def applicable (names : Array Name) (args : Array Expr) : MetaM (Array Symbol) :=
  names.filterMapM fun name => Symbol.of? args (mkAppM name)

def isNumber (type : Expr) : Bool := type == Nat.mkType || type == Int.mkType

/-- The operators in which laws about values of `type` are most often stated. -/
def operatorsOf (type : Expr) : MetaM (Array Symbol) := do
  if isNumber type then applicable #[``HAdd.hAdd, ``HMul.hMul] #[type, type]
  else if type.isAppOf ``List then applicable #[``HAppend.hAppend] #[type, type]
  else if type.isConstOf ``Bool then
    return (← applicable #[``and, ``or] #[type, type]) ++ (← applicable #[``not] #[type])
  else return #[]

/-- A polymorphic symbol at the like types among `types`: at `List β`, if it was at `List α`. -/
private def atOtherTypes (types : Array Expr) (symbol : Symbol) : MetaM (Array Symbol) := do
  let .const name _ := symbol.head | return #[]
  let some own := symbol.args.find? (·.isApp) | return #[]
  unless ← isUserFunction name do return #[]
  types.filter (fun type => type != own && type.getAppFn.constName == own.getAppFn.constName)
    |>.filterMapM fun type =>
      Symbol.of? (symbol.args.map fun arg => if arg == own then type else arg) (mkAppM name)

/-- `symbols`, with the constructors and the usual operators of their types, the preferred first. -/
def withBasics (symbols : Array Symbol) : MetaM (Array Symbol) := do
  let types := typesOf symbols
  return (← types.flatMapM constructorsOf) ++ symbols
    ++ (← symbols.flatMapM (atOtherTypes types)) ++ (← types.flatMapM operatorsOf)

/-- The library's relations on `type`. -/
private def relationsOf (type : Expr) : MetaM (Array Symbol) := do
  let mut found ← applicable #[``Eq, ``Ne] #[type, type]
  if isNumber type then
    found := found ++ (← applicable #[``LE.le, ``LT.lt] #[type, type])
    for remainder in [0, 1] do
      found := found ++ (← Symbol.of? #[type] fun n => do
        let half ← mkAppM ``HMod.hMod #[n[0]!, ← mkNumeral type 2]
        mkEq half (← mkNumeral type remainder)).toArray
  if let .app (.const ``List _) element := type then
    found := found ++ (← applicable #[``Membership.mem] #[type, element])
      ++ (← applicable #[``List.Nodup] #[type])
      ++ (← applicable #[``List.Perm, ``List.IsPrefix, ``List.Sublist] #[type, type])
    if isNumber element then
      for order in ← applicable #[``LE.le, ``LT.lt] #[element, element] do
        let order ← withLocalDeclsDND #[(`a, element), (`b, element)] fun xs =>
          mkLambdaFVars xs (order.fn.beta xs)
        found := found ++ (← Symbol.of? #[type] (mkAppM ``List.Pairwise #[order, ·[0]!])).toArray
  return found

private def functionsOf (type : Expr) (types : Array Expr) : MetaM (Array Symbol) := do
  let nat := Nat.mkType
  if isNumber type then
    let casts ← if type == nat then pure #[] else
      return (← Symbol.of? #[nat] (pure <| mkIntNatCast ·[0]!)).toArray
        ++ (← applicable #[``Int.toNat, ``Neg.neg] #[type])
    return #[← Symbol.atom (← mkNumeral type 1), ← Symbol.atom (← mkNumeral type 2)]
      ++ (← applicable #[``HSub.hSub, ``min, ``max, ``HDiv.hDiv, ``HMod.hMod] #[type, type])
      ++ (← applicable #[``HPow.hPow] #[type, nat]) ++ casts
  let .app (.const ``List _) element := type | return #[]
  let mut found ← applicable #[``List.length, ``List.reverse, ``List.sum, ``List.flatten,
    ``List.tail, ``List.dropLast, ``List.isEmpty, ``List.head?, ``List.getLast?] #[type]
  found := found ++ (← applicable #[``List.take, ``List.drop] #[nat, type])
    ++ (← applicable #[``List.replicate] #[nat, element])
    ++ (← applicable #[``List.count] #[element, type])
    ++ (← applicable #[``List.erase] #[type, element])
    ++ (← if element == nat then applicable #[``List.range] #[nat] else pure #[])
  for other in types do
    if other.isAppOf ``List then found := found ++ (← applicable #[``List.zip] #[type, other])
    unless other.isArrow do continue
    found := found ++ (← applicable #[``List.all, ``List.any] #[type, other])
      ++ (← applicable #[``List.map, ``List.filter, ``List.flatMap, ``List.filterMap, ``List.countP,
        ``List.takeWhile, ``List.dropWhile, ``List.find?] #[other, type])
    for start in types do
      found := found ++ (← applicable #[``List.foldr, ``List.foldl] #[other, start, type])
  return found

/-- Small numerals and the operators of `number`, and the lengths of the lists among `types`. -/
def arithmeticSymbols (number : Expr) (types : Array Expr) : MetaM (Array Symbol) := do
  let lengths ← types.flatMapM fun type => applicable #[``List.length] #[type]
  return lengths ++ (← operatorsOf number) ++ (← functionsOf number types)
    ++ #[← Symbol.atom (← mkNumeral number 3)]

/-- The library's symbols on `types`, for a term of type `result`. -/
def librarySymbols (types : Array Expr) (result : Expr) : MetaM (Array Symbol) := do
  let types := if types.contains Nat.mkType then types else types.push Nat.mkType
  let mut found := #[]
  for type in types do
    if result.isProp then found := found ++ (← relationsOf type)
    else if result.isConstOf ``Bool && type != result then
      found := found ++ (← (← relationsOf type).filterMapM fun relation =>
        Symbol.of? relation.args (mkDecide <| relation.fn.beta ·))
    found := found ++ (← functionsOf type types) ++ (← operatorsOf type) ++ (← constructorsOf type)
  return found

end Dmi.Explore
