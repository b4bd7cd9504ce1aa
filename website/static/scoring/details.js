// The details that wait for the next play: those under More, and a scenario's count.
import { $, fill } from "./draw.js";

const times = () => $("times").value.trim().replace(/^1$/, "");
const amount = () => $("amount").value.trim();

export const wantsTarget = () => $("aim").checked;

export function clearDetails() {
  $("details").reset();
  $("times").value = 1;
}

export function stepTimes(by) {
  $("times").value = Math.max(1, (parseInt($("times").value, 10) || 1) + by);
}

export function detailsInWords() {
  const [method, shared, count] = [$("method").value.replaceAll("_", " "), $("shared"), amount() || times()];
  return [
    shared.value && `credit split with ${shared.selectedOptions[0].text}`,
    method,
    count && (amount() || `×${count}`),
    $("note").value && `“${$("note").value}”`,
    wantsTarget() && "with a target",
  ].filter(Boolean).join(", ");
}

export function faultInDetails(kind) {
  if (kind.play === "award" && !amount()) return "Give the award's points under More.";
  if (/^\D?[1-9]\d{0,2},\d{3}/.test(amount())) return "Not saved. Under More, write the amount with no comma.";
  return kind.repeats && /\D/.test(times()) ? "Not saved. The count must be a whole number." : "";
}

export function detailsOf(kind) {
  const typed = amount().replace(",", ".").replace("−", "-") || (kind.repeats && times());
  const details = { method: kind.method ?? $("method").value, note: $("note").value };
  if (typed) details.amount = typed;
  if ($("shared").value) details.shared_with = [$("shared").value];
  return details;
}

// What was chosen stays chosen when another scorer enters someone.
export function drawDetails(methods, entrants) {
  const lists = {
    method: ["", ...methods].map((method) => [method.replaceAll("_", " ") || "Any", method]),
    shared: [["Nobody", ""], ...entrants.map((each) => [each.name, each.id])],
  };
  for (const [id, pairs] of Object.entries(lists)) {
    const chosen = $(id).value;
    fill(id, pairs, ([text, value]) => new Option(text, value, false, value === chosen));
  }
}
