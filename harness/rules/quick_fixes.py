from harness.rules.findings import Finding, Fix


def fixes(text: str, finding: Finding) -> list[Fix]:
    return []
