import type { JSX } from "preact";
import { rounded } from "../../../core/base/numbers";
import { COST_LABELS, type Cost } from "../../../runtime/costs/cost";
import { Icon } from "../../controls/icon-button";
import type { RigSession, SessionProps } from "../../state/rig-session";
import type { Answer } from "../../state/session-scope";
import type { Feature } from "../feature";
import "./costs.css";

export function costsFeature(session: RigSession): Feature {
	const costs = session.query(() =>
		session.loader.askWholeRig("skins and animations", ({ poser, budgets }) => poser.call("costs", { budgets })),
	);
	return {
		sections: [{ id: "costs", title: "Costs", Content: () => <CostsSection session={session} {...costs.value} /> }],
	};
}

const VERDICTS = {
	fine: { icon: "pass", text: "Fine" },
	high: { icon: "warning", text: "High" },
	over: { icon: "error", text: "Too much" },
} satisfies Record<Cost["status"], object>;

function CostsSection({ session, value, failure }: SessionProps & Answer<readonly Cost[]>): JSX.Element {
	if (failure !== undefined) return <p class="empty">Cannot measure the costs. {failure}</p>;
	if (!value) return <p class="empty">Measuring every skin and animation…</p>;
	return (
		<div class="scrolling">
			<table class="costs">
				<thead>
					<tr>
						<th>Cost</th>
						<th class="figure">Value</th>
						<th class="figure" title="Fine up to the first figure, too much above the second">
							Budget
						</th>
						<th class="worst-frame">Worst frame</th>
					</tr>
				</thead>
				<tbody>
					{value.map((cost) => (
						<CostRow key={cost.name} {...cost} session={session} />
					))}
				</tbody>
			</table>
		</div>
	);
}

function CostRow({ session, name, value, fine, limit, status, worst }: SessionProps & Cost): JSX.Element {
	const { icon, text } = VERDICTS[status];
	return (
		<tr>
			<th scope="row">
				<span class={`verdict ${status}`} role="img" aria-label={text} title={text}>
					<Icon name={icon} />
				</span>
				{COST_LABELS[name]}
			</th>
			<td class="figure">{value.toLocaleString("en")}</td>
			<td class="figure muted">
				{fine.toLocaleString("en")} / {limit.toLocaleString("en")}
			</td>
			<td class="worst-frame">
				{worst && (
					<button
						type="button"
						class="link"
						title="Show the worst frame"
						onClick={() => session.showFrame(worst.animation, worst.time, worst.skins)}
					>
						{[worst.animation === null ? "setup pose" : `${worst.animation} at ${rounded(worst.time)} s`]
							.concat(worst.skins.filter((skin) => skin !== "default"))
							.join(", ")}
					</button>
				)}
			</td>
		</tr>
	);
}
