package plots

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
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
	// Script, if not nil, adds to a page that must also read without it.
	Script *Script
}

// A Script is the only code that a page may run.
type Script struct {
	// Code is JavaScript and Style is CSS. They go in as they are, so they must hold no user's text.
	Code, Style string
	// Data is JSON, which may. It is the text of the element whose id is "data".
	Data []byte
}

// embeddedScript is a Script as the template takes it.
type embeddedScript struct {
	Code, Data template.JS
	Style      template.CSS
	Hash       string
}

func embedScript(s *Script) embeddedScript {
	var data bytes.Buffer
	json.HTMLEscape(&data, s.Data)
	hash := sha256.Sum256([]byte(s.Code))
	return embeddedScript{template.JS(s.Code), template.JS(data.String()), template.CSS(s.Style), base64.StdEncoding.EncodeToString(hash[:])}
}

// A Fact is a named value.
type Fact struct {
	Name, Value string
}

// A Section shows its text, findings, tables and figures, in that order.
type Section struct {
	Heading  string
	Text     []string // paragraphs
	Findings []Fact   // statements, each above its evidence
	Tables   []Table
	Figures  []Figure
}

// A Table is rows of cells under a header. Columns of numbers are aligned right.
type Table struct {
	Caption string
	Header  []string
	Rows    [][]string
}

//go:embed report.html
var reportSource string

// reportTemplate is parsed on first use, so that commands that write no report start sooner.
var reportTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"plain":   text.Plain,
		"embed":   embedFigure,
		"script":  embedScript,
		"listed":  listedSections,
		"numbers": numberColumns,
		"rows":    tableRows,
	}).Parse(reportSource))
})

// Write writes the page to w.
func (r Report) Write(w io.Writer) error {
	// The template would wrap a chart's error in words about itself.
	for _, section := range r.Sections {
		for _, figure := range section.Figures {
			if _, err := (Panels{figure.Chart}).panels(page{width: wide}); err != nil {
				return err
			}
		}
	}
	return reportTemplate().Execute(w, r)
}

// Save writes the page to a file, whole or not at all.
func (r Report) Save(path string) error {
	return outdir.Write(path, r.Write)
}

// An embeddedFigure is a chart drawn twice, so that its text is legible on a desk and on a phone.
type embeddedFigure struct {
	Wide        template.URL
	Narrow      template.Srcset
	Description string
}

func embedFigure(figure Figure) (embeddedFigure, error) {
	var embedded embeddedFigure
	for _, p := range []page{{width: narrow, phone: true, anyScript: true}, {width: wide, anyScript: true}} {
		pic, err := layOut(figure.Chart, p)
		if err != nil {
			return embedded, err
		}
		var svg bytes.Buffer
		if err := pic.writeSVG(&svg); err != nil {
			return embedded, err
		}
		address := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())
		if p.phone {
			embedded.Narrow = template.Srcset(address)
		} else {
			embedded.Wide, embedded.Description = template.URL(address), pic.description()
		}
	}
	return embedded, nil
}

// listedSections returns the headings, by section, of a page that is long enough to need a list of them.
func listedSections(sections []Section) map[int]string {
	const least = 4
	headings := map[int]string{}
	for i, s := range sections {
		if s.Heading != "" && len(s.Text)+len(s.Findings)+len(s.Tables)+len(s.Figures) > 0 {
			headings[i] = s.Heading
		}
	}
	if len(headings) < least {
		return nil
	}
	return headings
}

// numberColumns reports for each column whether it holds nothing but numbers.
func numberColumns(table Table) []bool {
	columns := len(table.Header)
	for _, row := range table.Rows {
		columns = max(columns, len(row))
	}
	numbers := slices.Repeat([]bool{true}, columns)
	for _, row := range table.Rows {
		for c, cell := range row {
			numbers[c] = numbers[c] && strings.Trim(cell, "0123456789.+-−±% ") == ""
		}
	}
	return numbers
}

// tableRows writes a table's body itself: a template takes seconds over the standings of a large field.
func tableRows(table Table, numbers []bool) template.HTML {
	var rows strings.Builder
	for _, row := range table.Rows {
		rows.WriteString("<tr>")
		for c, cell := range row {
			switch {
			case numbers[c]:
				rows.WriteString(`<td class="number short">`)
			case len(cell) <= 28, len(cell) <= 64 && strings.Trim(cell, "0123456789.,") == "": // a list must not break within a number
				rows.WriteString(`<td class="short">`)
			default:
				rows.WriteString(`<td class="long">`)
			}
			rows.WriteString(template.HTMLEscapeString(text.Plain(cell)))
			rows.WriteString("</td>")
		}
		rows.WriteString("</tr>\n")
	}
	return template.HTML(rows.String())
}
