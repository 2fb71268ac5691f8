// A file that is chosen, or dropped anywhere on the page, is sent at once.
"use strict";

{
  const form = document.querySelector("#upload"), input = form?.elements.file;

  const send = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    if (size <= form.dataset.largest) return void (input.files.length && form.submit());
    const trouble = document.querySelector("#trouble");
    trouble.textContent = `One import takes at most ${form.dataset.largest / 2 ** 20} MB.`;
    trouble.hidden = false;
    form.reset();
  };

  if (form) {
    input.addEventListener("change", send);
    addEventListener("pageshow", () => form.reset());
    for (const name of ["dragover", "dragleave", "drop"]) {
      addEventListener(name, (event) => {
        if (event.target.matches?.("#restore input")) return;
        event.preventDefault();
        form.classList.toggle("dragging", name === "dragover");
        if (name === "drop") { input.files = event.dataTransfer.files; send(); }
      });
    }
  }
}
