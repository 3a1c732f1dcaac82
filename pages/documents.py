"""Which texts are about this, what does each say, and which are like it?"""

from keyx.app.ui.documents.corpus_documents import CorpusDocuments
from keyx.app.ui.documents.document_table import document_table
from keyx.app.ui.documents.reading_view import reading_view
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.state import chosen
from keyx.app.ui.shared.widgets import page_header

page_header("Documents", "Find the texts on a subject, read them, and see which are alike.")
shown = CorpusDocuments.of(current_view())
if chosen().reading:
    reading_view(shown)
else:
    document_table(shown)
