from django.urls import path

from sheets.views import aids, exporting, importing, portrait, printing, sheet

urlpatterns = [
    path("c/<slug:id>/", sheet.sheet, name="sheet"),
    path("c/<slug:id>/aid", aids.use_aid, name="sheet-aid"),
    path("c/<slug:id>/portrait", portrait.portrait, name="portrait"),
    path("c/<slug:id>/export/<slug:format>", exporting.export, name="export"),
    path("c/<slug:id>/sheet.pdf", printing.pdf, name="pdf"),
    path("c/<slug:id>/print", printing.print_page, name="print"),
    path("import/", importing.import_page, name="import"),
    path("everything.zip", exporting.download_everything, name="everything"),
    path("blank.pdf", printing.blank_pdf, name="blank-pdf"),
    path("s/<slug:token>/", sheet.shared, name="shared"),
    path("s/<slug:token>/portrait", portrait.shared_portrait, name="shared-portrait"),
]
