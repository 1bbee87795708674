"""Binary trees."""

from harness.goals.proofs import by_induction, by_unfolding
from harness.goals.shape import Shape, Theory

_MIRROR = Theory(
    """
    inductive Tree where
      | leaf : Tree
      | node : Tree → Nat → Tree → Tree
    def mirror : Tree → Tree
      | .leaf => .leaf
      | .node l x r => .node (mirror r) x (mirror l)
    def size : Tree → Nat
      | .leaf => 0
      | .node l _ r => size l + size r + 1
    def items : Tree → List Nat
      | .leaf => []
      | .node l x r => items l ++ x :: items r
    """,
    {
        "Tree": "BinTree NumTree ItemTree",
        "mirror": "mirrorTree flipTree reflectTree",
        "size": "treeSize nodeCount countNodes",
        "items": "inOrder treeItems flattenTree",
    },
)
_MEASURES = Theory(
    """
    inductive Tree where
      | tip : Tree
      | fork : Tree → Tree → Tree
    def tips : Tree → Nat
      | .tip => 1
      | .fork l r => tips l + tips r
    def forks : Tree → Nat
      | .tip => 0
      | .fork l r => forks l + forks r + 1
    def height : Tree → Nat
      | .tip => 0
      | .fork l r => max (height l) (height r) + 1
    def full : Nat → Tree
      | 0 => .tip
      | n + 1 => .fork (full n) (full n)
    """,
    {
        "Tree": "BareTree ForkTree PlainTree",
        "tips": "tipCount countTips leafTotal",
        "forks": "forkCount countForks innerTotal",
        "height": "treeHeight depthOf levelsOf",
        "full": "fullTree perfectTree growTree",
    },
)
_WEIGHTS = Theory(
    """
    inductive Tree where
      | one : Nat → Tree
      | both : Tree → Tree → Tree
    def total : Tree → Nat
      | .one x => x
      | .both l r => total l + total r
    def scale : Nat → Tree → Tree
      | k, .one x => .one (k * x)
      | k, .both l r => .both (scale(k, l)) (scale(k, r))
    def collect : Tree → List Nat → List Nat
      | .one x, acc => x :: acc
      | .both l r, acc => collect(l, collect(r, acc))
    """,
    {
        "Tree": "LeafTree WeightTree FringeTree",
        "total": "treeSum weightOf sumLeaves",
        "scale": "scaleTree timesTree magnifyTree",
        "collect": "leavesOnto gatherLeaves fringeOnto",
    },
)

SHAPES = (
    Shape(
        "tree-mirror-twice", "(t : Tree) : mirror (mirror t) = t", by_induction("t", "mirror"), over=_MIRROR
    ),
    Shape(
        "tree-mirror-size",
        "(t : Tree) : size (mirror t) = size t",
        by_induction("t", "mirror, size"),
        over=_MIRROR,
    ),
    Shape(
        "tree-mirror-items",
        "(t : Tree) : items (mirror t) = (items t).reverse",
        by_induction("t", "mirror, items"),
        over=_MIRROR,
    ),
    Shape(
        "tree-items-length",
        "(t : Tree) : (items t).length = size t",
        by_induction("t", "items, size"),
        over=_MIRROR,
    ),
    Shape(
        "tree-tips-and-forks",
        "(t : Tree) : tips t = forks t + 1",
        by_unfolding("t", "tips, forks"),
        over=_MEASURES,
    ),
    Shape(
        "tree-height-bound",
        "(t : Tree) : height t < tips t",
        by_unfolding("t", "tips, height"),
        over=_MEASURES,
    ),
    Shape(
        "tree-full-tips", "(n : Nat) : tips (full n) = 2 ^ n", by_unfolding("n", "tips, full"), over=_MEASURES
    ),
    Shape(
        "tree-tips-bound",
        "(t : Tree) : tips t ≤ 2 ^ height t",
        """
        induction t with
        | tip => simp [tips, height]
        | fork l r hl hr =>
          have := Nat.pow_le_pow_right Nat.two_pos (Nat.le_max_left (height l) (height r))
          have := Nat.pow_le_pow_right Nat.two_pos (Nat.le_max_right (height l) (height r))
          simp only [tips, height]
          grind
        """,
        over=_MEASURES,
    ),
    Shape(
        "tree-scale-total",
        "(n : Nat) (t : Tree) : total (scale(n, t)) = n * total t",
        by_induction("t", "total, scale, Nat.mul_add", "ac_rfl"),
        over=_WEIGHTS,
    ),
    Shape(
        "tree-collect-sum",
        "(t : Tree) (xs : List Nat) : (collect(t, xs)).sum = total t + xs.sum",
        by_induction("t generalizing xs", "collect, total"),
        over=_WEIGHTS,
    ),
)
