"""The .vsix, its grammars, and the choices that its JavaScript makes."""

import json
import re
import subprocess
from zipfile import ZipFile

import pytest

from console.ide.vscode import client, vsix
from console.ide.vscode.grammars import language_files
from tests.commands import run_koma
from tests.programs import program

# Stands in for VS Code, presses F5 with a file in view, and prints what would be launched.
F5 = """
const [extension, root, fileName, languageId, chosen] = process.argv.slice(1);
const seen = {}, nothing = () => {};
const vscode = {
  commands: { registerCommand: nothing },
  window: {
    activeTextEditor: { document: { fileName, languageId, uri: { scheme: "file" } } },
    showErrorMessage: (text) => { seen.error = text; },
  },
  workspace: {
    getConfiguration: () => ({ get: () => chosen }),
    getWorkspaceFolder: () => fileName.startsWith(root),
    onDidChangeConfiguration: nothing,
  },
  debug: {
    registerDebugAdapterDescriptorFactory: nothing,
    registerDebugConfigurationProvider: (_, provider) => {
      seen.launch = provider.resolveDebugConfiguration({ uri: { fsPath: root } }, {});
    },
  },
};
const modules = require("node:module"), load = modules._load;
modules._load = (name, ...rest) => name.startsWith("vscode") ? vscode : load(name, ...rest);
require(extension).activate({ subscriptions: [], extension: { packageJSON: {} } });
require("node:fs").writeSync(1, JSON.stringify(seen));
process.exit();
"""


def press_f5(root, file, language, koma=None):
    node = program("node")
    given = [client.HERE / "extension.js", root, file, language, node if koma is None else koma]
    environment = {"PATH": ":.", "HOME": str(root)}
    done = subprocess.run([node, "-e", F5, *given], cwd=root, env=environment, capture_output=True)
    assert not done.stderr
    return json.loads(done.stdout)


def test_the_vsix_holds_every_file_that_it_names(tmp_path, monkeypatch):
    (shipped := tmp_path / "client.zip").write_bytes(client.zipped({"node_modules/a/a.js": b""}))
    monkeypatch.setattr(vsix, "SHIPPED_CLIENT", shipped)
    for _ in range(2):
        assert run_koma("vscode", "-o", tmp_path / "k.vsix").exit_code == 0
    with ZipFile(tmp_path / "k.vsix") as archive:
        package = archive.read("extension/package.json").decode()
        named = {*re.findall(r'"([\w.-]+\.js(?:on)?)"', package), "node_modules/a/a.js"}
        assert len(named) == 8 and {f"extension/{name}" for name in named} <= {*archive.namelist()}
    assert "not a .vsix" in run_koma("vscode", "-o", shipped).output


def test_without_npm_a_checkout_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install Node.js" in run_koma("vscode", "-o", tmp_path / "k.vsix").output


def test_a_new_project_recommends_it(tmp_path):
    run_koma("new", tmp_path / "game")
    recommended = json.loads((tmp_path / "game/.vscode/extensions.json").read_text())
    assert recommended == {"recommendations": ["koma80.koma80"]}


@pytest.mark.parametrize(
    ("language", "text", "scope"),
    [
        ("z80", "AF'", "variable.other.register"),
        ("z80", "PAD_START", "variable.other.constant"),
        ("z80", "$C000", "constant.numeric"),
        ("z80", "hl_count", None),
        ("mml", "loop", "keyword.control"),
        ("mml", "g+", "variable.other.note"),
        ("replay", "start", "keyword.other.button"),
    ],
)
def test_a_word_has_its_scope(language, text, scope):
    rules = language_files()[f"koma-{language}.grammar.json"]["patterns"]
    first = next(r for r in rules if "match" in r and re.compile(r["match"]).match(f"x {text}", 2))
    assert first.get("name") == scope


@pytest.mark.parametrize(
    ("file", "language", "program"),
    [
        ("game/levels/one.asm", "koma-z80", "game"),
        ("game/win.replay", "koma-replay", "game"),
        ("alone.asm", "koma-z80", "alone.asm"),
        ("notes.txt", "plaintext", ""),
    ],
)
def test_f5_runs_the_project_of_the_file_in_view(tmp_path, file, language, program):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/cart.toml").touch()
    launch = press_f5(tmp_path, tmp_path / file, language)["launch"]
    assert (launch["type"], launch["program"]) == ("koma", str(tmp_path / program))
    assert launch.get("input") == (str(tmp_path / file) if language == "koma-replay" else None)


@pytest.mark.parametrize(("setting", "advice"), [("", "pip install"), ("./koma", "koma.path")])
def test_a_koma_in_the_project_is_never_run(tmp_path, setting, advice):
    (tmp_path / "koma").touch(0o755)
    seen = press_f5(tmp_path, tmp_path / "main.asm", "koma-z80", koma=setting)
    assert "launch" not in seen and advice in seen["error"]
