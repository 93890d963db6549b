import { clamp } from './clamp.js';

const LINE_PX = 30;
const MOST_TURN_PX = 150;

/** How far the wheel turned, whichever unit the browser counts in. @param {WheelEvent} event */
export function wheelPx({ deltaX, deltaY, deltaMode }) {
  const unitPx = deltaMode ? LINE_PX : 1;
  return { x: deltaX * unitPx, y: deltaY * unitPx };
}

/** How much a turn zooms in. A pinch on a touchpad comes as small turns with Control held. @param {WheelEvent} event */
export function wheelFactor(event) {
  const turnPx = wheelPx(event).y * (event.ctrlKey ? 5 : 1);
  return 2 ** (-clamp(turnPx, -MOST_TURN_PX, MOST_TURN_PX) / 400);
}
