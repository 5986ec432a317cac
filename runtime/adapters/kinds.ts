import { memoised } from "../../core/base/memoised";
import { capitalised } from "../../core/base/wording";
import type { AttachmentKind } from "../frame";

/** `classes` are a runtime's exports. */
export function attachmentKind(classes: object, attachment: object): AttachmentKind {
	return kindAmong(classes, attachment, ATTACHMENT_KINDS) ?? "boundingbox";
}

/** The format's own name for a timeline; for a constraint with several, its kind first: "path position". */
export function timelineKind(classes: object, timeline: object): string {
	return kindAmong(classes, timeline, TIMELINE_KINDS) ?? "unknown";
}

/** The format's name for the property of a bone that a 4.3 constraint reads or drives. */
export function propertyKind(classes: object, property: object): string {
	return kindAmong(classes, property, PROPERTY_KINDS) ?? "unknown";
}

function kindAmong<Kind>(classes: object, value: object, kinds: Readonly<Record<string, Kind>>): Kind | undefined {
	return kinds[exportNames(classes).get(value.constructor) ?? ""];
}

/** A minifier changes a class's own name. */
const exportNames = memoised(
	(classes: object) => new Map<unknown, string>(Object.entries(classes).map(([name, exported]) => [exported, name])),
);

const ATTACHMENT_KINDS: Readonly<Record<string, AttachmentKind>> = {
	RegionAttachment: "region",
	MeshAttachment: "mesh",
	BoundingBoxAttachment: "boundingbox",
	PathAttachment: "path",
	ClippingAttachment: "clipping",
	PointAttachment: "point",
};

const PROPERTY_KINDS: Readonly<Record<string, string>> = Object.fromEntries(
	["rotate", "x", "y", "scaleX", "scaleY", "shearY"].flatMap((name) =>
		["From", "To"].map((end) => [end + capitalised(name), name]),
	),
);

const TIMELINE_KINDS: Readonly<Record<string, string>> = {
	RotateTimeline: "rotate",
	TranslateTimeline: "translate",
	TranslateXTimeline: "translatex",
	TranslateYTimeline: "translatey",
	ScaleTimeline: "scale",
	ScaleXTimeline: "scalex",
	ScaleYTimeline: "scaley",
	ShearTimeline: "shear",
	ShearXTimeline: "shearx",
	ShearYTimeline: "sheary",
	InheritTimeline: "inherit",
	AttachmentTimeline: "attachment",
	RGBATimeline: "rgba",
	RGBTimeline: "rgb",
	AlphaTimeline: "alpha",
	RGBA2Timeline: "rgba2",
	RGB2Timeline: "rgb2",
	DeformTimeline: "deform",
	SequenceTimeline: "sequence",
	DrawOrderTimeline: "drawOrder",
	DrawOrderFolderTimeline: "drawOrderFolder",
	EventTimeline: "events",
	IkConstraintTimeline: "ik",
	TransformConstraintTimeline: "transform",
	PathConstraintPositionTimeline: "path position",
	PathConstraintSpacingTimeline: "path spacing",
	PathConstraintMixTimeline: "path mix",
	PhysicsConstraintInertiaTimeline: "physics inertia",
	PhysicsConstraintStrengthTimeline: "physics strength",
	PhysicsConstraintDampingTimeline: "physics damping",
	PhysicsConstraintMassTimeline: "physics mass",
	PhysicsConstraintWindTimeline: "physics wind",
	PhysicsConstraintGravityTimeline: "physics gravity",
	PhysicsConstraintMixTimeline: "physics mix",
	PhysicsConstraintResetTimeline: "physics reset",
	SliderTimeline: "slider time",
	SliderMixTimeline: "slider mix",
};
