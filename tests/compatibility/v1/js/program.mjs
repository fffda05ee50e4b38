// Every class, member and key of version 1 of the npm package. Its types check these files too.
import "./entries.mjs";
import "./world.mjs";
import "./bodies.mjs";
import "./links.mjs";
import "./queries.mjs";
import "./builders.mjs";
import "./forces.mjs";
import "./scenes.mjs";
import "./limits.mjs";
