"""The request that the profiling worker adds. `Dmi.Profile.Protocol` says what its fields mean."""

from harness.lean.protocol import Alternative, Data, Recording, Request, Settings


class MacroFile(Data):
    text: str
    above: str
    module_name: str | None = None


class TheoremWatched(Data):
    had_errors: bool
    recording: Recording
    definitions: list[str]
    alternatives: list[Alternative]


class WatchTheorem(Request[TheoremWatched]):
    answer = TheoremWatched
    key: int
    above: int
    text: str
    index: int
    macros: MacroFile
    settings: Settings
    with_alternatives: bool
