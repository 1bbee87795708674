def infer_family(sig: str, preamble: str) -> str:
    return "recursive" if preamble else "modular" if "%" in sig else "list" if "List" in sig else "arith"
