import "@vscode/codicons/dist/codicon.css";
import "./controls/controls.css";
import { render } from "preact";
import { App } from "./app/app";
import { ExportJob } from "./features/export/export-section";
import { callHost, host, onHostMessage } from "./host";
import { RigSession } from "./state/rig-session";
import { PoserWorker } from "./worker/poser-worker";

const root = document.body.appendChild(Object.assign(document.createElement("div"), { className: "app" }));
const exportJob = new ExportJob();
let session: RigSession | undefined;

onHostMessage("open", (opening) => {
	render(null, root);
	session?.dispose();
	session = new RigSession(opening, {
		call: callHost,
		posers: PoserWorker,
		saveView: (uri, view) => host.postMessage({ type: "saveView", uri, view }),
	});
	render(<App session={session} exportJob={exportJob} />, root);
});
onHostMessage(
	"lock",
	({ locked }) => session && host.setState({ version: 1, uri: session.uri, locked: locked ?? true }),
);
window.addEventListener("message", ({ data }) => session?.receive(data));
host.postMessage({ type: "ready" });
