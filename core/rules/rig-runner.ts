import type { ValueType } from "../format/types";
import { type FormatVisitor, type NameUse, type Skip, walkFormat } from "../format/walk-format";
import { JsonDocument } from "../json/json-document";
import { JsonNode } from "../json/json-node";
import { keepShapeOf } from "../json/keep-shape-of";
import { boneNamed, type Premise } from "../rig/premise";
import { readRig } from "../rig/read-rig";
import { declarationsOf, type Rig } from "../rig/rig";
import { isInList } from "../rig/timelines";
import { Reported } from "./finding";
import { RULES } from "./registry";
import type { RigSubjects, RuleContext, RuleInfo } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";

const RULES_BY_HOOK = indexByHook<RigSubjects, RuleContext>(RULES);

/** Runs the rules of the text. */
export class RigRunner extends RuleRunner<RigSubjects, RuleContext> {
	/** What the findings rest on. The runner adds each name that it looks up. */
	readonly premises: Premise[] = [];
	/** The names over bones' timelines, which it leaves to the caller. The findings in those timelines do not rest on them. */
	readonly keyedBones: string[] = [];

	constructor(private readonly rig: Rig) {
		super(RULES_BY_HOOK, (report) => ({ rig, report }));
	}

	/** Shows the rules what a walk of the format meets, apart from the containers to `skip`. */
	walk(node: JsonNode, type: ValueType, skip?: Skip): void {
		const first = this.findings.length;
		walkFormat(node, type, this.rig.version, this.visitor(), skip);
		if (this.findings.length === first) return;
		for (const { rule, report } of this.findings.splice(first)) {
			// Only a name leads from a key or a skin to the rest of the rig.
			const standsAlone = report.at instanceof JsonNode && isInList(report.at) && !RULES_OF_NAMES.has(rule);
			this.findings.push(new Reported(rule, report, standsAlone));
		}
	}

	private visitor(): FormatVisitor {
		return {
			unknownMember: (met) => this.show("unknownMember", met),
			foreignMember: (met) => this.show("foreignMember", met),
			missingMember: (met) => this.show("missingMember", met),
			wrongKind: (met) => this.show("wrongKind", met),
			wrongVariant: (met) => this.show("wrongVariant", met),
			unknownChoice: (met) => this.show("unknownChoice", met),
			outOfRange: (met) => this.show("outOfRange", met),
			largeNumber: (met) => this.show("largeNumber", met),
			color: (met) => this.show("color", met),
			absentForEngine: (met) => this.show("absentForEngine", met),
			nullForEngine: (met) => this.show("nullForEngine", met),
			emptyForEngine: (met) => this.show("emptyForEngine", met),
			name: (met) => this.showName(met),
		};
	}

	private showName(use: NameUse): void {
		const { name, type, part } = use;
		if (type.declares) this.show("declaration", use);
		else if (type.of === "bone" && part === "name") this.keyedBones.push(name);
		else if (name !== "" || type.empty === undefined) this.lookUp(use);
	}

	private lookUp(use: NameUse): void {
		const { name, type } = use;
		if (type.of === "attachment") this.show("attachmentKey", use);
		else if (!declarationsOf(this.rig, type.of).get(name)) this.show("unknownName", use);
		this.premises.push(type.of === "bone" ? boneNamed(name) : name);
	}
}

const RULES_OF_NAMES = new Set<RuleInfo>(
	RULES.filter(({ check }) => check.declaration ?? check.attachmentKey ?? check.unknownName),
);

const SPECIMEN = `{
	"skeleton": { "spine": "4.3" },
	"bones": [{ "name": "a" }],
	"slots": [{ "name": "a" }],
	"skins": [{ "attachments": { "a": { "a": {} } } }]
}`;

keepShapeOf(new RigRunner(readRig(new JsonDocument(SPECIMEN))));
