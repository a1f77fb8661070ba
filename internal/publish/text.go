package publish

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

// writeCSV writes the main table. CSV has no place for notes, so the settings
// are columns, and the command is in the first row.
func (r *Results) writeCSV(w io.Writer) error {
	header := slices.Clone(r.tables[0].Header)
	var values []string
	for _, fact := range r.settings {
		header, values = append(header, fact.Name), append(values, fact.Value)
	}
	// Without a byte order mark, Excel reads a CSV file in the system's own encoding.
	if needsMark(append(values, r.command)) || needsMark(header) || slices.ContainsFunc(r.tables[0].Rows, needsMark) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	if err := roster.WriteCSV(w, append(header, "command"), nil); err != nil {
		return err
	}
	command := r.command
	for chunk := range slices.Chunk(r.tables[0].Rows, 4096) {
		rows := make([][]string, len(chunk))
		for i, row := range chunk {
			rows[i], command = slices.Concat(row, values, []string{command}), ""
		}
		if err := roster.WriteCSV(w, nil, rows); err != nil {
			return err
		}
	}
	return nil
}

// needsMark reports whether a row, as it is written, has anything but ASCII.
func needsMark(row []string) bool {
	return slices.ContainsFunc(row, func(cell string) bool { return !text.IsASCII(text.Plain(cell)) })
}

func (r *Results) writeJSON(w io.Writer) error { return r.encode(w) }

// withRejected returns tables, then the rejected rows if there are any.
func (r *Results) withRejected(tables []games.Section) []games.Section {
	if len(r.rejected) == 0 {
		return slices.Clip(tables)
	}
	return append(slices.Clip(tables), r.rejectedTable())
}

func (r *Results) writeText(w io.Writer) error {
	out := bufio.NewWriter(w) // Flush reports any failure
	tables := r.tables
	if r.classic != nil {
		tables = r.classic
	}
	fmt.Fprintf(out, "%s\n%s\n", text.Plain(r.title), text.Plain(r.summary))
	for i, table := range r.withRejected(tables) {
		if fmt.Fprintln(out); i > 0 {
			fmt.Fprintln(out, text.Plain(table.Title))
		}
		if err := text.WriteTable(out, table.Header, table.Rows); err != nil {
			return err
		}
		for _, note := range table.Notes {
			fmt.Fprintln(out, text.Plain(note))
		}
	}
	fmt.Fprintln(out)
	for _, fact := range r.settings {
		fmt.Fprintf(out, "%s: %s\n", fact.Name, text.Plain(fact.Value))
	}
	fmt.Fprintf(out, "command: %s\n", text.Plain(r.command))
	return out.Flush()
}

func (r *Results) writeMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w) // Flush reports any failure
	fmt.Fprintf(out, "# %s\n\n%s\n", markdown(r.title), markdown(r.summary))
	tables := r.withRejected(r.tables)
	if len(r.settings) > 0 {
		tables = append(tables, r.settingsTable())
	}
	for _, table := range tables {
		fmt.Fprintf(out, "\n## %s\n\n", markdown(table.Title))
		writeMarkdownRow(out, table.Header)
		for _, heading := range table.Header {
			if holdsText(heading) {
				out.WriteString("|:--")
			} else {
				out.WriteString("|--:")
			}
		}
		out.WriteString("|\n")
		for _, row := range table.Rows {
			writeMarkdownRow(out, row)
		}
		for _, note := range table.Notes {
			// A note may start with a name, which must not start a list or a heading.
			fmt.Fprintf(out, "\nNote: %s\n", markdown(note))
		}
	}
	fmt.Fprintf(out, "\nTo repeat it:\n\n    %s\n", text.Plain(r.command))
	return out.Flush()
}

func writeMarkdownRow(out *bufio.Writer, cells []string) {
	for _, cell := range cells {
		out.WriteString("| ")
		out.WriteString(markdown(cell))
		out.WriteByte(' ')
	}
	out.WriteString("|\n")
}

// holdsText reports whether a column is text, even where a cell looks like a number, as the name 007 does.
func holdsText(heading string) bool {
	return slices.Contains([]string{"name", "entry", "team", "division", "opponent", "a", "b", "promoted", "tiebreak", "moved", "dropped", "sent by", "reason", "setting", "value"}, heading)
}

// active matches what Markdown would take for markup or a link. An underscore inside a word is neither.
var active = regexp.MustCompile("[\\\\`*\\[\\]|~$<>&]|\\b_+|_+\\b|://|(?i:www\\.)")

// markdown returns text that Markdown shows as it is.
func markdown(s string) string {
	if s = text.Plain(s); !strings.ContainsAny(s, "\\`*[]|~$<>&_:wW") {
		return s
	}
	return active.ReplaceAllStringFunc(s, func(markup string) string {
		switch markup[0] {
		case '<':
			return "&lt;"
		case '>':
			return "&gt;"
		case '&':
			return "&amp;"
		case '_':
			return strings.Repeat(`\_`, len(markup))
		case 'w', 'W':
			return markup[:3] + `\.`
		}
		return `\` + markup
	})
}
