// node tokenise.js GRAMMAR FILE: for each line, the scopes of each UTF-16 unit, as JSON.

const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main(grammarFile, file) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const raw = textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile);
  const registry = new textmate.Registry({ onigLib: oniguruma, loadGrammar: async () => raw });
  const grammar = await registry.loadGrammar(raw.scopeName);
  let state = textmate.INITIAL;
  const lines = fs.readFileSync(file, "utf8").split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap((each) => Array(each.endIndex - each.startIndex).fill(each.scopes.at(-1)));
  });
  console.log(JSON.stringify(lines));
}

main(...process.argv.slice(2));
