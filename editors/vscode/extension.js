// Joins VS Code to blitzc, which does the work: as a language server, a debug adapter and in tasks.

const fs = require("fs");
const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGE = "blitzbasic";
const EXECUTABLE_SUFFIX = process.platform === "win32" ? ".exe" : "";

// By action: the options for a program whose executable would be `output`.
const ACTIONS = {
  run: () => ["-d"],
  watch: () => ["--watch"],
  check: () => ["-c", "--warn"],
  build: (output) => ["-o", output],
  bundle: () => ["--bundle"],
};

let client;
let turn = Promise.resolve();

function setting(name) {
  return vscode.workspace.getConfiguration("blitzc").get(name);
}

// A client cannot be stopped while it starts, so each restart waits for the one before it.
function startServer() {
  return (turn = turn.then(replaceServer));
}

async function replaceServer() {
  await deactivate();
  const server = { command: setting("path"), args: ["--lsp", ...setting("serverOptions")] };
  client = new LanguageClient("blitzc", "blitzc", server, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Could not start "${server.command} --lsp". Install blitzc, or set blitzc.path.`,
    );
  }
}

function isProject(folder) {
  return Boolean(folder?.uri) && fs.existsSync(path.join(folder.uri.fsPath, "blitz.toml"));
}

function taskFor(definition, folder) {
  const program = definition.program ?? (isProject(folder) ? "${workspaceFolder}" : "${file}");
  const output = {
    "${workspaceFolder}": "${workspaceFolder}/${workspaceFolderBasename}",
    "${file}": "${fileDirname}/${fileBasenameNoExtension}",
  }[program] ?? (/\.bb$/i.test(program) ? program.slice(0, -3) : path.join(program, "game"));
  const options = ACTIONS[definition.action](output + EXECUTABLE_SUFFIX);
  const execution = new vscode.ProcessExecution(setting("path"), [
    program,
    ...options,
    ...(definition.args ?? []),
  ]);
  const task = new vscode.Task(definition, folder, definition.action, "blitzc", execution, "$blitzc");
  task.group = vscode.TaskGroup.Build;
  return task;
}

const tasks = {
  provideTasks: () =>
    (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
      Object.keys(ACTIONS)
        .filter((action) => action !== "bundle" || isProject(folder))
        .map((action) => taskFor({ type: "blitzc", action }, folder)),
    ),
  resolveTask: ({ definition, scope = vscode.TaskScope.Workspace }) =>
    definition.action in ACTIONS ? taskFor(definition, scope) : undefined,
};

const debugging = {
  // Without a launch.json, F5 debugs the program that the open file is part of.
  resolveDebugConfiguration(folder, configuration) {
    const isSourceOpen = vscode.window.activeTextEditor?.document.languageId === LANGUAGE;
    const program = isSourceOpen ? "${file}" : "${workspaceFolder}";
    return { type: "blitzc", request: "launch", name: "Blitz", program, ...configuration };
  },

  createDebugAdapterDescriptor() {
    const env = setting("debugger") ? { BLITZLLVM_DEBUGGER: setting("debugger") } : {};
    return new vscode.DebugAdapterExecutable(setting("path"), ["--dap"], { env });
  },

  // Hovering over the x of `ships(i)\x` shows that field.
  provideEvaluatableExpression(document, position) {
    const word = document.getWordRangeAtPosition(position);
    const head = word && document.lineAt(position).text.slice(0, word.end.character);
    const place = head?.slice(-200).match(/([a-z][\w.]*(\([^()]*\)|\[[^[\]]*\])*\\)*[a-z][\w.]*$/i);
    if (place) {
      const start = word.end.translate(0, -place[0].length);
      return new vscode.EvaluatableExpression(new vscode.Range(start, word.end));
    }
  },
};

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("blitzc.restartServer", startServer),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("blitzc")) startServer();
    }),
    vscode.tasks.registerTaskProvider("blitzc", tasks),
    vscode.debug.registerDebugConfigurationProvider("blitzc", debugging),
    vscode.debug.registerDebugAdapterDescriptorFactory("blitzc", debugging),
    vscode.languages.registerEvaluatableExpressionProvider(LANGUAGE, debugging),
  );
  return startServer();
}

async function deactivate() {
  // This rejects if the server does not answer, and then kills it.
  if (client?.isRunning()) await client.stop().catch(() => {});
}

module.exports = { activate, deactivate };
