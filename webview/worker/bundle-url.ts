/** The workers' bundles lie beside the panel's, whose address is only known while it first runs. */
const PANEL_URL = (document.currentScript as HTMLScriptElement).src;

/** A webview may only start a worker from a blob. The caller revokes the URL. `what` names the bundle for people. */
export async function bundleUrl(file: string, what: string): Promise<string> {
	const response = await fetch(new URL(file, PANEL_URL));
	if (!response.ok) throw new Error(`${what} is missing from this installation.`);
	return URL.createObjectURL(await response.blob());
}
