/** "1 key", "2 keys". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
	return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}
