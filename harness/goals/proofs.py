"""The proofs that most shapes over a definition share."""


def by_induction(target: str, lemmas: str, finish: str = "omega") -> str:
    """Induct on `target`, simplify with `lemmas` and every hypothesis, and `finish` what is left."""
    return f"induction {target} <;> simp [{lemmas}, *] <;> {finish}"


def by_unfolding(target: str, definitions: str, finish: str = "omega") -> str:
    """Induct on `target` and only unfold, so that `finish` meets the induction hypothesis as it is."""
    return f"induction {target} <;> (try simp only [{definitions}]) <;> {finish}"


def with_lemmas(*lemmas: tuple[str, str], then: str) -> str:
    """Each lemma is a name with its signature, and a proof of one line."""
    return "\n".join([*(f"have {header} := by\n  {proof}" for header, proof in lemmas), then])
