"""Commands for the user to copy into their shell."""

import re
import shlex
import sys


def shell_word(text: str) -> str:
    """`text` as one argument. Windows has two shells, and both read double quotes."""
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:/\\+-]+", text):
        return text
    if re.search(r'[$`"“”„]', text):  # PowerShell would act on these between double quotes
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
    return f'"{text}"'
