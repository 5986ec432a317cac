import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import * as portable from "../../../server/project/inflate-start";
import * as native from "../../../server/project/inflate-start.node";

const noise = Buffer.from(Uint8Array.from({ length: 40_000 }, (_, at) => Math.imul(at, at * 2654435761) >>> 24));
const startsAs = (start, whole) => Buffer.compare(start, whole.subarray(0, start.length)) === 0;

describe.each(Object.entries({ portable, native }))("%s", (_, { inflateStart }) => {
	test("a stream that grows a thousandfold part way gives just its start", () => {
		const whole = Buffer.concat([noise, Buffer.alloc(16e6)]);
		const stream = deflateSync(whole);
		const start = inflateStart([stream.subarray(0, 99), stream.subarray(99)], 2 ** 20);
		expect([start.length, startsAs(start, whole)]).toEqual([2 ** 20, true]);
	});

	test("a short stream, and one that is cut, give what they have", () => {
		const stream = deflateSync(noise);
		expect(Buffer.compare(inflateStart([stream], 2 ** 20), noise)).toBe(0);
		expect(startsAs(inflateStart([stream.subarray(0, stream.length >> 1)], 2 ** 20), noise)).toBe(true);
		expect(inflateStart([], 2 ** 20)).toHaveLength(0);
	});

	test("what is no stream throws", () => {
		expect(() => inflateStart([Buffer.from("not a zlib stream")], 9)).toThrow();
	});
});
