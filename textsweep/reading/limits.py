"""How much input is taken. Each limit lies well above real use, and past it comes a quick refusal."""

MB = 1024 * 1024
GB = 1024 * MB

FILE_BYTES = 256 * MB  # one document, which is held in memory; a thesis full of photographs has about 100 MB
TEXT_CHARACTERS = 10_000_000  # of one document; a 1,000-page thesis has about 3 million
MARKUP_BYTES = 128 * MB  # the unpacked XML of one office file; that thesis has up to 50 MB
MARKUP_TAGS = 5_000_000  # of one office file or web page; each costs some 200 bytes as a node of a tree
PAGES = 5_000  # of one PDF

PARSER_BYTES = (
    900 * MB
)  # resident in the process that parses or unpacks; it is checked at intervals, and must stay under 1 GB
# A parser's CPU time. Each part is several times what honest files take.
PARSER_SECONDS = 4.0  # for any file
PARSER_SECONDS_A_PAGE = 0.02  # of a PDF
PARSER_SECONDS_A_SCAN = 3.0  # to draw a page for OCR
PARSER_SECONDS_A_CHARACTER = 15e-6  # that a PDF gives
PARSER_SECONDS_A_TAG = 25e-6  # of an office file or web page
PARSER_MOST_SECONDS = 120.0  # whatever the parts come to
PARSER_IDLE_SECONDS = 10.0  # on the clock, without any use of the CPU

OCR_PAGES = 30  # of one document; at a few seconds a page, they fit well within a job's time limit
OCR_SECONDS = 150  # for one document, should a slow machine or an odd picture need longer
OCR_PAGE_SECONDS = 45  # of CPU time; a dense page takes up to ten
OCR_PIXELS = 150_000_000  # of one page; A4 at 1,200 dots an inch has 140 million
OCR_BYTES = GB  # of tesseract's address space; a photograph of 50 megapixels fits

ARCHIVE_BYTES = 16 * GB  # all that one archive unpacks to, nested archives included; a large download has 2 GB
ARCHIVE_DEPTH = 5  # archives within archives; Chaoxing nests two, and a student's own zip makes three
ARCHIVE_MEMBERS = 1_000_000  # files in one archive, nested archives included
