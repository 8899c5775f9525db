const LEFT_OUT = undefined;

/** A form's fields as JSON: `a.b` nests, `a[]` makes a list, and empty fields are left out. */
export function fieldsOf(form, submitter, body = {}) {
  for (const field of form.elements) {
    const otherButton = field.matches("button, [type=submit]") && field !== submitter;
    if (!field.name || otherButton || field.matches(":disabled, [type=file]")) continue;
    const value = valueOf(field);
    if (value !== LEFT_OUT) put(body, field.name, value);
  }
  return body;
}

function valueOf(field) {
  if (field.type === "checkbox" && !field.name.endsWith("[]")) return field.checked;
  if (field.matches("[type=checkbox], [type=radio]") && !field.checked) return LEFT_OUT;
  const text = field.value.trim() || field.dataset.default;
  if (!text) return LEFT_OUT;
  if (field.dataset.type === "json") return JSON.parse(text);
  return field.matches("[type=number], [type=range], [data-type=number]") ? Number(text) : text;
}

function put(body, name, value) {
  const path = name.replace(/\[\]$/, "").split(".");
  const last = path.pop();
  const holder = path.reduce((outer, key) => (outer[key] ??= {}), body);
  if (name.endsWith("[]")) (holder[last] ??= []).push(value);
  else holder[last] = value;
}
