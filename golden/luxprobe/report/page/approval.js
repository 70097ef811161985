// Results that a reviewer has ticked, and the command that approves them all.

class Approvals {
  /** @param {string[]} names Those that were ticked before a reload. @param {() => void} onChange */
  constructor(names, onChange) {
    this.candidates = run.probes.filter((probe) => probe.approve_command);
    this.ticked = new Set(names);
    this.onChange = onChange;
    this.element = html("footer");
    this.showCommand();
  }

  get names() {
    return [...this.ticked];
  }

  /** @param {Probe[]} probes @param {boolean} isTicked */
  set(probes, isTicked) {
    for (const probe of probes) this.ticked[isTicked ? "add" : "delete"](fullName(probe));
    for (const box of document.querySelectorAll(".tick input")) {
      if (box instanceof HTMLInputElement) box.checked = this.ticked.has(box.value);
    }
    this.showCommand();
    this.onChange();
  }

  showCommand() {
    const probes = this.candidates.filter((probe) => this.ticked.has(fullName(probe)));
    const lines = [...new Set(probes.map((probe) => probe.approve_command))].map((start) => {
      const words = probes.flatMap((probe) => (probe.approve_command === start && probe.approve_words) || []);
      return [start, ...new Set(words)].join(" ");
    });
    this.element.hidden = probes.length === 0;
    this.element.replaceChildren(
      probes.length > 0 ? command(lines.join(" && "), `Approve ${probes.length} ticked`) : "",
    );
  }

  /** @param {Probe} probe */
  tickBox(probe) {
    if (!probe.approve_command) return undefined;
    const box = html("input", { type: "checkbox", value: fullName(probe), checked: this.ticked.has(fullName(probe)) });
    box.addEventListener("change", () => this.set([probe], box.checked));
    return html("label", { class: "tick" }, box, "Approve");
  }

  tickAllButton() {
    const toggle = () => this.set(this.candidates, this.ticked.size < this.candidates.length);
    return this.candidates.length > 1 && button({}, toggle, "Tick all or none");
  }
}
