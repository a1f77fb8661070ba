package plots

import (
	"html"
	"io"

	"github.com/contender/contender/internal/safefile"
)

// A Report is one self-contained HTML page, read from the top: the result, the
// sections, the settings, and the command that repeats it. Every string is
// shown as plain text, and empty parts are left out.
type Report struct {
	Title    string
	Summary  string // the result, in a sentence or two
	Result   []Fact // its headline figures
	Sections []Section
	Settings []Fact
	Command  string
}

// A Fact is a named value.
type Fact struct {
	Name, Value string
}

// A Section shows its text, then its tables, then its figures.
type Section struct {
	Heading string
	Text    []string // paragraphs
	Tables  []Table
	Figures []Figure
}

// A Table is rows of cells under a header. Columns of numbers are aligned right.
type Table struct {
	Caption string
	Header  []string
	Rows    [][]string
}

// Write writes the page to w.
func (r Report) Write(w io.Writer) error {
	_, err := io.WriteString(w, "<!doctype html><title>"+html.EscapeString(r.Title)+"</title>")
	return err
}

// Save writes the page to a file, whole or not at all.
func (r Report) Save(path string) error {
	return safefile.Write(path, r.Write)
}
