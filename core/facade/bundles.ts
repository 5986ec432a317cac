export { Bundle } from "../bundle/bundle";
export { ZipError } from "../bundle/unzip";
