from harness.goals.challenge import FAMILIES as FAMILIES
