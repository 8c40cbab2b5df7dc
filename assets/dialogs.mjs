// A button opens or closes the dialog that it names.

export function setDialog(id, opened) {
  window.dash_clientside.set_props(id, { opened });
}

export function attachDialogs() {
  document.addEventListener("click", ({ target }) => {
    const { opens, closes } = target.closest("[data-opens], [data-closes]")?.dataset ?? {};
    if (opens ?? closes) setDialog(opens ?? closes, Boolean(opens));
  });
}
