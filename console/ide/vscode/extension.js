// A thin client. `koma lsp` and `koma dap` do the work.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["koma-z80", "koma-mml", "koma-replay"];
const NOT_FOUND =
  'Koma-80 needs the koma command. To install it, run "pip install ." in a copy of Koma-80. ' +
  "If you have it already, show where it is.";

/** @type {LanguageClient | undefined} */
let client;
/** Settles when the language server has last been stopped and started. */
let restarted = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const restart = () => {
    restarted = restarted.then(() => restartServer(context));
  };
  /** @type {(command: string, args?: object) => () => unknown} */
  const request = (command, args) => () =>
    vscode.debug.activeDebugSession?.customRequest(command, args);
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    registerCommand("koma.play", play),
    registerCommand("koma.frameForward", request("stepFrame")),
    registerCommand("koma.frameBack", request("stepFrame", { backwards: true })),
    registerCommand("koma.switchReload", request("switchReload")),
    registerCommand("koma.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("koma.path")) restart();
    }),
    vscode.debug.registerDebugConfigurationProvider("koma", {
      resolveDebugConfiguration: (folder, given) =>
        requireKoma(context) ? completed(folder, given) : undefined,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("koma", {
      createDebugAdapterDescriptor: () =>
        new vscode.DebugAdapterExecutable(findKoma(context) ?? "", ["dap"], { cwd: os.homedir() }),
    }),
  );
  restart();
}

/** @param {vscode.ExtensionContext} context */
async function restartServer(context) {
  await deactivate();
  const command = requireKoma(context);
  if (!command) return;
  const documents = [...LANGUAGES.map((language) => ({ language })), { pattern: "**/cart.toml" }];
  client = new LanguageClient(
    "koma",
    "Koma-80",
    // Not in the project's folder, from which Windows would load its DLLs.
    { command, args: ["lsp"], options: { cwd: os.homedir() } },
    {
      documentSelector: documents.map((kind) => ({ scheme: "file", ...kind })),
      initializationOptions: { pictures: true },
    },
  );
  await client.start().catch(() => {}); // the client has told the user
}

async function deactivate() {
  if (client?.isRunning()) await client.stop().catch(() => {});
}

/**
 * Never looks in the project, which may be untrusted.
 * @param {vscode.ExtensionContext} context
 */
function findKoma(context) {
  const chosen = vscode.workspace.getConfiguration("koma").get("path", "").trim();
  const name = process.platform === "win32" ? "koma.exe" : "koma";
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    path.join(os.homedir(), ".local", "bin"),
  ];
  /** @type {string[]} */
  const candidates = chosen
    ? [chosen.replace(/^~(?=[\\/])/, () => os.homedir())]
    : [context.extension.packageJSON.packedBy ?? "", ...folders.map((f) => path.join(f, name))];
  return candidates.find((file) => path.isAbsolute(file) && isProgram(file));
}

/** @param {string} file */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * As `findKoma`, but tells the user what to do if there is none.
 * @param {vscode.ExtensionContext} context
 */
function requireKoma(context) {
  const command = findKoma(context);
  if (!command) askForKoma();
  return command;
}

async function askForKoma() {
  const settings = vscode.workspace.getConfiguration("koma");
  const chosen = settings.get("path", "");
  const message = chosen ? "The setting koma.path is not the whole path of a program." : NOT_FOUND;
  if (!(await vscode.window.showErrorMessage(message, "Locate koma"))) return;
  const files = await vscode.window.showOpenDialog({ title: "The koma command" });
  if (files) await settings.update("path", files[0].fsPath, vscode.ConfigurationTarget.Global);
}

function play() {
  const file = vscode.window.activeTextEditor?.document.uri;
  const folder = file && vscode.workspace.getWorkspaceFolder(file);
  return vscode.debug.startDebugging(folder, { type: "koma", request: "launch", name: "Play" });
}

/**
 * With no program, it is the project of the file in view, or that file alone. A replay is played.
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {Partial<vscode.DebugConfiguration>} given is empty for F5 with no launch.json
 * @returns {vscode.DebugConfiguration}
 */
function completed(folder, given) {
  const document = vscode.window.activeTextEditor?.document;
  const file = document?.uri.scheme === "file" ? document.fileName : "";
  const language = file && document ? document.languageId : "";
  const root = folder?.uri.fsPath;
  const defaults = { type: "koma", request: "launch", name: "Play" };
  if (given.program) return { ...defaults, cwd: root, ...given };
  // A file from outside the workspace, such as one of the library's, stands for the workspace.
  const isOutside = root && document && !vscode.workspace.getWorkspaceFolder(document.uri);
  const project = (isOutside && projectOf(root)) || (file && projectOf(path.dirname(file)));
  const alone = language === "koma-z80" || language === "koma-mml" ? file : "";
  const input = language === "koma-replay" ? file : undefined;
  const cwd = root ?? (project || path.dirname(file));
  return { ...defaults, cwd, program: project || alone || root, input, ...given };
}

/**
 * The nearest folder with a cart.toml, from this one up, or "".
 * @param {string} folder
 * @returns {string}
 */
function projectOf(folder) {
  if (fs.existsSync(path.join(folder, "cart.toml"))) return folder;
  return path.dirname(folder) === folder ? "" : projectOf(path.dirname(folder));
}

module.exports = { activate, deactivate };
