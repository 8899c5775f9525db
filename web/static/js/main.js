import "./actions.js";
import "./keypad.js";
import "./keys.js";
import "./live.js";
import "./stepper.js";
import "./wake.js";
