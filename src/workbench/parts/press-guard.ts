/**
 * Stops the second half of a double tap, or a repeated Enter, from pressing a control that the first half brought
 * there. For example, "Hide my secrets" is replaced by "I am Bob", which would show Bob's hand. A control that stays
 * where it is can be pressed as quickly as anyone likes.
 */

const CONTROLS = "button, summary, label, select, input";
/** The longest pause between the two halves, which is also the usual limit for a double click. */
const DOUBLE_PRESS_MS = 500;
/** How far a finger or a mouse may stray between the two halves. */
const [FINGER_PX, MOUSE_PX] = [40, 12];

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Press {
  readonly control: Element;
  /** A press by the keyboard has no point. */
  readonly point?: Point;
  /** The controls that were at or near the point, each with its text and its position at that time. */
  readonly around: ReadonlyMap<Element, { readonly words: string | null; readonly box: DOMRect }>;
  /** The time of the press, or the time at which the page answered it by taking its control away. */
  time: number;
}

function controlOf(target: EventTarget | null): Element | undefined {
  return (target instanceof Element && (target.closest("label") ?? target.closest(CONTROLS))) || undefined;
}

function controlAt({ x, y }: Point): Element | undefined {
  return controlOf(document.elementFromPoint(x, y));
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The point of a box, just inside its edge, that is nearest to another point. */
function nearestIn({ left, right, top, bottom }: DOMRect, { x, y }: Point): Point {
  const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least + 3), most - 3);
  return { x: within(x, left, right), y: within(y, top, bottom) };
}

/** Lists the controls within a finger's reach of a point, but not those that are hidden or under a dialog. */
function controlsNear(point: Point): Element[] {
  return [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const nearest = nearestIn(control.getBoundingClientRect(), point);
    return distance(nearest, point) <= FINGER_PX && controlAt(nearest) === control;
  });
}

function pressOf(control: Element, point?: Point): Press {
  const controls = [control, ...(point ? controlsNear(point) : [])];
  const around = new Map(controls.map((one) => [one, { words: wordsOf(one), box: one.getBoundingClientRect() }]));
  return { control, point, around, time: performance.now() };
}

/** A badge's count changes by itself, and does not make its button another one. */
function wordsOf(control: Element): string | null {
  return control.querySelector(".badge") ? (control.firstChild?.textContent ?? null) : control.textContent;
}

/** Whether a control was there at the time of a press, with the same words, and under `point` if there is one. */
function stayedPut({ around }: Press, control: Element | undefined, point?: Point): boolean {
  const before = control && around.get(control);
  if (!control?.isConnected || before?.words !== wordsOf(control)) return false;
  return !point || distance(nearestIn(before.box, point), point) < 6;
}

export function guardPresses(): void {
  let last: Press | undefined;
  let reach = FINGER_PX;

  // A slow game answers late, and the time for a second half counts from then.
  const answer = new MutationObserver(() => {
    if (last && stayedPut(last, last.point ? controlAt(last.point) : last.control)) return;
    if (last) last.time = performance.now();
    answer.disconnect();
  });
  const note = (control: Element, point?: Point): void => {
    last = pressOf(control, point);
    answer.observe(document.body, { subtree: true, childList: true, characterData: true });
  };
  /** Cancels the event if it is the second half of a double press, and returns whether it did. */
  const blocks = (event: Event, control: Element, point?: Point): boolean => {
    const isHeldKey = event instanceof KeyboardEvent && event.repeat;
    if (!last || (performance.now() - last.time > DOUBLE_PRESS_MS && !isHeldKey)) return false;
    const isElsewhere = point && (!last.point || distance(point, last.point) > reach);
    if (isElsewhere || stayedPut(last, control, point)) return false;
    last.time = performance.now();
    event.preventDefault();
    event.stopImmediatePropagation();
    return true;
  };

  /** Whether the present press was blocked. If so, its click is blocked too, however long the finger stays down. */
  let isBlocked = false;
  const onPointer = (event: MouseEvent): void => {
    const [control, point] = [controlOf(event.target), { x: event.clientX, y: event.clientY }];
    // A click whose `detail` is 0 comes from a key, which `onKey` has already judged.
    if (!control || event.detail === 0) return;
    if (event.type === "mousedown") isBlocked = blocks(event, control, point);
    else if (isBlocked) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!blocks(event, control, point)) note(control, point);
  };
  const onKey = (event: KeyboardEvent): void => {
    const control = controlOf(event.target);
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (!control || !(event.key === "Enter" || (event.key === " " && !isTyping))) last = undefined;
    else if (!blocks(event, control)) note(control);
  };
  const onTyping = (): void => {
    last = undefined;
  };
  const onPointerDown = ({ pointerType }: PointerEvent): void => {
    reach = pointerType === "mouse" ? MOUSE_PX : FINGER_PX;
  };
  window.addEventListener("pointerdown", onPointerDown, true);
  window.addEventListener("mousedown", onPointer, true);
  window.addEventListener("click", onPointer, true);
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("beforeinput", onTyping, true);
}
