import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../controls/icon-button";
import type { SessionProps } from "../state/rig-session";
import type { Notice } from "../state/session-scope";

/** Floats over the stage, so that a notice which comes and goes while typing does not move the picture. */
export function NoticeList({ session: { notices, picture, camera } }: SessionProps): JSX.Element {
	const all = [...notices.value];
	const isLoading = picture.value === null && all.every(([, notice]) => notice.severity !== "error");
	const list = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		camera.measureNotices = (): number => {
			const last = [...(list.current?.querySelectorAll<HTMLElement>(".notice") ?? [])].at(-1);
			return last ? last.offsetTop + last.offsetHeight : 0;
		};
	}, []);
	return (
		<div ref={list} class="notices" role="status">
			{all.map(([source, notice]) => (
				<NoticeRow key={source} notice={notice} />
			))}
			{isLoading && <p class="loading muted">Loading the rig…</p>}
		</div>
	);
}

function NoticeRow({ notice: { severity, text, details, action } }: { readonly notice: Notice }): JSX.Element {
	return (
		<div class={`notice floating ${severity}`}>
			<Icon name={severity} />
			{details ? (
				<details>
					<summary>{text}</summary>
					{details.map((line) => (
						<p key={line}>{line}</p>
					))}
				</details>
			) : (
				<span>{text}</span>
			)}
			{action && (
				<button type="button" class="link" onClick={action.run}>
					{action.label}
				</button>
			)}
		</div>
	);
}
