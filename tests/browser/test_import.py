import json

from playwright.sync_api import expect

from tests.browser.steps import press
from tests.sheets.foreign_files import actor

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_chosen_actor_is_imported_and_its_dropped_pdf_restores_it(phone, open_browser):
    press(phone, "import a file")
    file = {"name": "oona.json", "mimeType": "text/plain", "buffer": json.dumps(actor()).encode()}
    phone.get_by_label("Drop a file here").set_input_files(file)
    expect(phone.get_by_text("Speed 13 → 19")).to_be_visible()
    press(phone, "Import this character")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Oona Vell")
    pdf = phone.request.get(f"{phone.url}sheet.pdf").body()

    other = open_browser(path="/import/")
    other.evaluate(DROP, ["oona.pdf", list(pdf)])
    press(other, "Import this character")
    expect(other.get_by_role("heading", level=1)).to_contain_text("Oona Vell")
    expect(other.locator("#abilities")).to_contain_text("Comet Call")
