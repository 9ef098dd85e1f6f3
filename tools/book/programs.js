// Prints the programs that the book's replays need, so that ./workshop can build them.
import { replays } from "./replays.js";

console.log(...new Set(Object.values(replays).flatMap(({ programs }) => Object.keys(programs))));
