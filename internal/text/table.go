package text

import (
	"context"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/contender/contender/internal/parallel"
)

// A Table is rows under a header, which may be nil. Its rows are made as they
// are needed, so a long one takes no memory.
type Table struct {
	Header []string
	Rows   int
	// Row appends the cells of a row. It is called several times for each, from many goroutines.
	Row func(cells []Cell, row int) []Cell
}

func textCells(cells []Cell, row []string) []Cell {
	for _, s := range row {
		cells = append(cells, TextCell(s))
	}
	return cells
}

// WriteTable is [Table.Write] for rows of text.
func WriteTable(w io.Writer, header []string, rows [][]string) error {
	return Table{header, len(rows), func(cells []Cell, row int) []Cell { return textCells(cells, rows[row]) }}.Write(w, 1)
}

// A page is the rows that one job takes. A longer one would outgrow the cache, and a pipe.
const pageRows = 512

func (t Table) pages() int { return t.Rows/pageRows + 1 }

// visit calls f with each row of a page. The first page starts with the header, if there is one.
func (t Table) visit(page int, f func(cells []Cell, body bool)) {
	if page == 0 && len(t.Header) > 0 {
		f(textCells(nil, t.Header), false)
	}
	var rows [16][]Cell
	for i := range rows {
		rows[i] = make([]Cell, 0, len(t.Header))
	}
	for first, end := page*pageRows, min((page+1)*pageRows, t.Rows); first < end; first += len(rows) {
		some := rows[:min(len(rows), end-first)]
		for i := range some {
			some[i] = t.Row(some[i][:0], first+i)
		}
		prefetch(some)
		for _, cells := range some {
			f(cells, true)
		}
	}
}

// prefetch brings the rows' text into the cache. That of a sorted table is
// scattered, and only in so short a loop do the waits for memory overlap.
func prefetch(rows [][]Cell) {
	var sum byte
	for _, cells := range rows {
		for _, cell := range cells {
			if cell.text != "" {
				sum += cell.text[0] + cell.text[len(cell.text)-1]
			}
		}
	}
	runtime.KeepAlive(sum)
}

// A column is what some rows show of one.
type column struct {
	cells, total int // their count, and the sum of their widths
	width        int
	words        bool
}

// measure returns the columns. It pads none to a cell that is wider than its limit, if there are limits.
func (t Table) measure(workers int, limits []int) (all []column, err error) {
	var adding sync.Mutex
	err = parallel.Do(context.Background(), workers, t.pages(), func(page int) error {
		var columns []column
		t.visit(page, func(cells []Cell, body bool) {
			for len(columns) < len(cells) {
				columns = append(columns, column{})
			}
			for i, cell := range cells {
				c := &columns[i]
				_, width := cell.shown()
				if limits == nil || width <= limits[i] {
					c.width = max(c.width, width)
				}
				c.cells, c.total, c.words = c.cells+1, c.total+width, c.words || body && !cell.isFigure()
			}
		})
		adding.Lock()
		defer adding.Unlock()
		for i, c := range columns {
			if i == len(all) {
				all = append(all, column{})
			}
			all[i] = column{all[i].cells + c.cells, all[i].total + c.total, max(all[i].width, c.width), all[i].words || c.words}
		}
		return nil
	})
	return all, err
}

// Write writes the table in aligned columns, on so many workers. Columns of
// numbers are aligned right. Every cell goes through Plain. A cell far longer
// than the rest of its column juts out, so that it does not pad every row.
func (t Table) Write(w io.Writer, workers int) error {
	columns, err := t.measure(workers, nil)
	// Up to this width a cell is always padded to. More would align longer names, and waste more on one of them.
	const ordinary = 100
	if err == nil && slices.ContainsFunc(columns, func(c column) bool { return c.width > ordinary }) {
		var limits []int
		for _, c := range columns {
			limits = append(limits, max(ordinary, 2*c.total/c.cells))
		}
		columns, err = t.measure(workers, limits)
	}
	if err != nil {
		return err
	}
	return parallel.Write(w, workers, t.pages(), func(out []byte, page int) []byte {
		t.visit(page, func(cells []Cell, _ bool) { out = appendRow(out, cells, columns) })
		return out
	})
}

func appendRow(out []byte, cells []Cell, columns []column) []byte {
	gap := 0 // spaces are owed until text follows, so that no line ends in them
	for i, cell := range cells {
		cell, width := cell.shown()
		before, after := max(columns[i].width-width, 0), 0
		if columns[i].words {
			before, after = after, before
		}
		if gap += before; cell != (Cell{}) {
			for ; gap > 0; gap-- {
				out = append(out, ' ')
			}
			out = cell.appendTo(out)
		}
		gap += after + 2
	}
	return append(out, '\n')
}
