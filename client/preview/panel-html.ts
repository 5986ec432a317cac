import { Uri, type Webview } from "vscode";

/** The panel's page. It may load the extension's own bundles and nothing else: art reaches it as messages. */
export function panelHtml(webview: Webview, bundles: Uri): string {
	const nonce = crypto.randomUUID();
	const policy = [
		"default-src 'none'",
		`script-src 'nonce-${nonce}'`,
		`style-src 'nonce-${nonce}'`,
		`font-src ${webview.cspSource}`,
		`connect-src ${webview.cspSource}`,
		"worker-src blob:",
	].join("; ");
	const bundle = (name: string): Uri => webview.asWebviewUri(Uri.joinPath(bundles, name));
	return `<!doctype html>
<html lang="en">
	<head>
		<meta charset="utf-8">
		<meta http-equiv="Content-Security-Policy" content="${policy}">
		<meta name="viewport" content="width=device-width, initial-scale=1">
		<title>Rigscope Preview</title>
		<link rel="stylesheet" nonce="${nonce}" href="${bundle("main.css")}">
	</head>
	<body>
		<script nonce="${nonce}" src="${bundle("main.js")}"></script>
	</body>
</html>`;
}
