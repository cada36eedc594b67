// Prints the package's speed beside its targets, as Markdown. usage: main.js PEER [knots|crowds|view]

import { benchCrowds, benchKnots } from './strings.js';
import { benchView } from './view.js';

const [peer = '', only] = process.argv.slice(2);
for (const [name, bench] of Object.entries({ knots: () => benchKnots(peer), crowds: benchCrowds, view: benchView })) {
  if (only === undefined || only === name) await bench();
}
