// Starts `toyc lsp`, which does all the work.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("toy");
  const server = { command: settings.get("command"), args: ["lsp"] };
  const documentSelector = ["toy", "kaleidoscope", "tac"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("toy", "TOY", server, {
    documentSelector,
    initializationOptions: { moduleFolders: settings.get("moduleFolders") },
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.toy") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
