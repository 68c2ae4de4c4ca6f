// What stands where a stage cannot be shown: while the compiler loads, and for those that need LLVM.

import { button, element } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";
import { passWords } from "./options.js";
import { pluginText } from "./plugin_editor.js";

const MEGABYTE = 1e6;

/** It takes the place of the panes until there is a recording. */
export function showProgress() {
  const [text, bar] = [element("p"), element("progress")];
  const whole = element("div", "waiting", text, bar);
  bar.setAttribute("aria-label", "Loading the compiler");
  const refresh = () => {
    const { loaded, total } = state.loading ?? {};
    const megabytes = (bytes) => (bytes / MEGABYTE).toFixed(1);
    if (state.recording) return whole.remove();
    bar.hidden = !state.loading;
    if (loaded < total) {
      Object.assign(bar, { max: total, value: loaded });
      text.textContent = `Fetching the compiler: ${megabytes(loaded)} of ${megabytes(total)} MB`;
    } else {
      bar.removeAttribute("value");
      text.textContent = state.loading
        ? "Starting Python…"
        : "The stages appear when the program compiles.";
    }
  };
  document.getElementById("panes").append(whole);
  watch(["loading", "recording"], refresh);
  refresh();
}

export function fillAbsent(pane) {
  const commands = element("pre");
  const refresh = () => {
    const { name, level } = state.draft;
    const plugin = state.pluginUse === "on" ? ["--plugin", "plugin.py"] : [];
    const chosen = passWords().join();
    const words = [`-O${level}`, ...plugin, ...(chosen ? [`--passes=${chosen}`] : []), name];
    const common = words.map(quoted).join(" ");
    const lines = [`toyc --stage ${pane.title} ${common}`, `toyc --html page.html ${common}`];
    commands.textContent = ["pip install .", ...lines].join("\n");
  };
  const save = (label, file) => button("link", label, "Download it", () => download(...file()));
  const saveProgram = save("the program", () => [state.draft.name, state.draft.text]);
  const savePlugin = save("any plug-in", () => ["plugin.py", pluginText()]);
  pane.body.append(
    element(
      "div",
      "elsewhere",
      element("p", "", "This stage needs LLVM, which does not run in a browser."),
      element(
        "p",
        "",
        "Save ",
        saveProgram,
        " and ",
        savePlugin,
        " in a clone of toyc, and there run:",
      ),
      commands,
      element("p", "", "The last writes a page like this one, with LLVM IR and assembly."),
    ),
  );
  watch(["draft", "pluginUse"], refresh, pane.signal);
  refresh();
}

/** A link chooses these words, and the reader may paste them into a shell. */
function quoted(word) {
  return /^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
