/** The build copies such a file beside the bundle, and gives its relative path. */
declare module "*.wasm" {
	const path: string;
	export default path;
}
