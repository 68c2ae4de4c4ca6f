// Starts a page that `toyc --html` wrote, which holds its recording.

import { panesFilled } from "./panes.js";
import { showRecording, startViewer, unpackRecording } from "./viewer.js";

const data = await unpackRecording(JSON.parse(document.getElementById("recording").textContent));
startViewer();
showRecording(data);
await panesFilled;
document.body.classList.add("ready");
