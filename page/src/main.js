// Tells every panel which game the rules describe. While they describe none, the panels are empty.

import { setClaimsGame } from "./claims.js";
import { find, ignoreRepeats } from "./dom.js";
import { setInspectorGame } from "./inspector.js";
import { setScale } from "./map/colours.js";
import { setMapGame } from "./map/map.js";
import { setPlayGame } from "./play/play.js";
import { startRules } from "./rules.js";
import { startTabs } from "./tabs.js";

ignoreRepeats();
startTabs();
const colours = await startRules((game) => {
  find("panels", HTMLFieldSetElement).disabled = !game;
  for (const setGame of [setMapGame, setInspectorGame, setClaimsGame, setPlayGame]) setGame(game);
});
setScale(colours);
