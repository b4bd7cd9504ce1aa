// Fills in the form as soon as a ruleset is picked, and leaves the focus on the list.
const picker = document.getElementById("from");
const button = picker.form.querySelector("button");
button.remove();

picker.addEventListener("change", async () => {
  const picked = picker.value;
  const address = `?${new URLSearchParams(new FormData(picker.form))}`;
  const text = await fetch(address).then((answer) => answer.text()).catch(() => "");
  if (picker.value !== picked) return;
  const filled = new DOMParser().parseFromString(text, "text/html").getElementById("choices");
  if (!filled) return picker.form.submit();
  document.getElementById("choices").replaceWith(filled);
  history.replaceState(null, "", address);
});
