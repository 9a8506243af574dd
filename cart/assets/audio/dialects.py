"""Telling users of other MML dialects what to write here."""

import re
from dataclasses import replace

from asm.diagnostics import Diagnostic, Failure
from cart.assets.audio.scanner import Place

# A command that failed: how it starts, a better message if any, and what to write instead.
_FOREIGN = [
    (
        r"mml@",
        "MML@...; is the dialect of Mabinogi and other online games",
        "drop MML@ and the ;, and put each part between its commas in a track { ... }",
    ),
    (
        r"#(title|composer|maker|program+er|octave-rev|gate-denom|ex-|bank-|auto-bank|include)",
        "this is a header of PPMCK's dialect",
        "make it a comment with ;, and write each channel's lines in a track { ... }",
    ),
    (
        r"@(v|e[np]|mp|dpcm|fm|n|op)?\d+\s*=",
        "this is a macro of PPMCK's dialect",
        "write an instrument, such as: instrument lead { pulse  duty 25  envelope 0 30 60 8 }",
    ),
    (r"play\b|\"", "this is BASIC's PLAY statement", "keep only what is between its quotes"),
    (r"m\s*[bf]", "MB and MF are BASIC's", "leave it out: music always plays in the background"),
    (r"m\s*[lns]", "ML, MN and MS are BASIC's", "write q8, q7 or q6"),
    (r"n\s*\d", "N and a note's number is BASIC's", "write its octave and name, as in o4 c"),
    (r"p\s*\d\d|(?<=p\d)\.", "", "BASIC's pause P is r here, and p is pan"),
    (r"v\s*(1[6-9]|[2-9]\d|\d{3})", "", "Pyxel's V runs to 127, so divide it by 8: V100 is v12"),
    (r"q\s*\d\d", "", "Pyxel's Q is a percentage: Q100 is q8, and Q75 is q6"),
    (r"o\s*-1", "", "Pyxel's O-1 is below our lowest octave: write o0"),
    (
        r"@\s*\d",
        "instruments go by name; Pyxel and others number them",
        "Pyxel's @0 to @3 are @triangle, @pulse, @pulse{ duty 25 } and @noise",
    ),
    (r"@env\d", "@ENV is Pyxel's", "write @{ envelope ATTACK DECAY SUSTAIN RELEASE }"),
    (r"@vib\d", "@VIB is Pyxel's", "write ~CENTS,HERTZ,DELAY"),
    (r"@gli\d", "@GLI is Pyxel's", "write @{ bend SEMITONES FRAMES }, or slide with c _g"),
    (r"y\s*-?\d", "Y is Pyxel's detuning", "write @{ detune CENTS }"),
]
_PAUSE = re.compile(r"p\s*[1248](?!_)", re.IGNORECASE)
_CHANNEL = re.compile(r"^[A-G]{1,7}(?=[ \t]+(?:[a-gr@]|[tolvq]\d|[TV@]\d))", re.MULTILINE)


def explained(error: Failure, command: Place) -> Failure:
    """The error of a command, with the name of the dialect that it is likely to be from."""
    for start, message, help in _FOREIGN:
        if re.compile(start, re.IGNORECASE).match(command.text, command.offset):
            if message:
                return command.error(message, help)
            return Failure(replace(error.diagnostics[0], help=help))
    return error


def misreadings(file: str, text: str, pans: list[Place]) -> list[Diagnostic]:
    """Notes for a file with no blocks that is sound MML, but may be meant as another dialect.

    `pans` are the changes of pan after its first note.
    """
    notes = []
    if pans and all(_PAUSE.match(pan.text, pan.offset) for pan in pans):
        message = "this P is read as pan, though in BASIC it is a pause"
        notes.append(_note(pans[0], message, "a rest is `r`; for pan, write its sign, as in p+4"))
    if found := _CHANNEL.search(text):
        message = f"{found[0]} is read as a note, though in PPMCK it names the line's channel"
        help = "a voice is a `track`, as in track { c d e }; for a note, write it in lower case"
        notes.append(_note(Place(file, text, found.start(), len(found[0])), message, help))
    return notes


def _note(place: Place, message: str, help: str) -> Diagnostic:
    return Diagnostic(message, place.location(), help=help, severity="note")
