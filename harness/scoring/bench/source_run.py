from harness.attempts.model import Tried as Tried
