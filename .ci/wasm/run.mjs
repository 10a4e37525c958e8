// Prints the numbers of a probe that was built as WebAssembly, and then whether it used SIMD.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { boards, plane, analysis, walks, has_simd128 } = instance.exports;
const numbers = [boards, plane, analysis, walks].map((run) => BigInt.asUintN(64, run()));
console.log(numbers.join(" "), has_simd128() ? "simd128" : "scalar");
