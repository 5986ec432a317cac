import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { COST_LABELS, type Cost, type WorstFrame } from "../../runtime/costs/cost";
import { Icon } from "../controls/icon-button";
import { derived } from "../state/derived";
import { jumpTo } from "../state/playhead";
import { chooseSkins, playing } from "../state/selection";
import { askWholeRig } from "../state/whole-rig";

const costs = derived(() =>
	askWholeRig("skins and animations", ({ poser, budgets }) => poser.call("costs", { budgets })),
);

const VERDICTS = {
	fine: { icon: "pass", text: "Fine" },
	high: { icon: "warning", text: "High" },
	over: { icon: "error", text: "Too much" },
} satisfies Record<Cost["status"], object>;

export function CostsSection(): JSX.Element {
	const { value, failure } = costs.value;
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
						<th>Worst frame</th>
					</tr>
				</thead>
				<tbody>
					{value.map((cost) => (
						<CostRow key={cost.name} {...cost} />
					))}
				</tbody>
			</table>
		</div>
	);
}

function CostRow({ name, value, fine, limit, status, worst }: Cost): JSX.Element {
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
			<td class="ellipsis">
				{worst && (
					<button type="button" class="link" onClick={() => show(worst)}>
						{[worst.animation === null ? "setup pose" : `${worst.animation} at ${Number(worst.time.toFixed(4))} s`]
							.concat(worst.skins.filter((skin) => skin !== "default"))
							.join(", ")}
					</button>
				)}
			</td>
		</tr>
	);
}

function show({ animation, time, skins }: WorstFrame): void {
	batch(() => {
		playing.value = false;
		chooseSkins(skins.filter((skin) => skin !== "default"));
		jumpTo(animation, time);
	});
}
