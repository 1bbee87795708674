from harness.attempts.additions import has_copied_helpers as has_copied_helpers

helpers_edit = proof_edit = None
