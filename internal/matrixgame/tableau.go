package matrixgame

import "github.com/contender/contender/internal/reuse"

// A tableau is a matrix that puts off its pivots. Choosing a pivot takes only one row and one
// column, so many programs end before the other cells are needed, and the rest go through
// their memory once for many pivots. A cell is rounded just as if each were made at once.
type tableau struct {
	cells         []float64 // a column at a time
	height, width int       // columns are padded with zeros to whole vectors

	// Each cell has yet to lose, for each pivot in turn, the product of its
	// entries in that pivot's column and row. Those lie end to end.
	pivotColumns, pivotRows []float64
	pending                 int
}

// mostPending trades the cost of reading a row or column against trips through all the cells.
const mostPending = 16

// reset fills the tableau with zeros.
func (t *tableau) reset(rows, columns int) {
	t.height, t.width = (rows+lanes-1)/lanes*lanes, columns
	t.cells = reuse.Zeros(t.cells, t.height*t.width)
	t.forget()
}

func (t *tableau) forget() {
	t.pivotColumns, t.pivotRows, t.pending = t.pivotColumns[:0], t.pivotRows[:0], 0
}

// stored returns the cells of column j, which lack the pending pivots.
func (t *tableau) stored(j int) []float64 { return t.cells[j*t.height:][:t.height] }

// column returns column j as it is now, in buffer if it has room.
func (t *tableau) column(buffer []float64, j int) []float64 {
	column := append(buffer[:0], t.stored(j)...)
	t.catchUp(column, t.pivotColumns, t.pivotRows, j, t.width)
	return column
}

// row returns row i as it is now, in buffer if it has room.
func (t *tableau) row(buffer []float64, i int) []float64 {
	row, cells, height := reuse.Unset(buffer, t.width), t.cells, t.height
	for j := range row {
		row[j] = cells[j*height+i]
	}
	t.catchUp(row, t.pivotRows, t.pivotColumns, i, t.height)
	return row
}

// catchUp makes the pending pivots in a row or column, given theirs that run along it and across it.
func (t *tableau) catchUp(line, along, across []float64, place, stride int) {
	var factors [mostPending]float64
	for n := range t.pending {
		factors[n] = across[n*stride+place]
	}
	Subtract(line, along, factors[:t.pending])
}

// settle makes the pending pivots in every cell.
func (t *tableau) settle() {
	if t.pending > 0 {
		for j := range t.width {
			t.catchUp(t.stored(j), t.pivotColumns, t.pivotRows, j, t.width)
		}
		t.forget()
	}
}

// pivot zeroes column j and sets row i. It then takes from each cell the product of its entries in row and column.
func (t *tableau) pivot(i, j int, row, column []float64) {
	clear(t.stored(j))
	cells, height := t.cells, t.height
	for k, x := range row {
		cells[k*height+i] = x
	}
	for n := range t.pending { // those cells owe nothing to earlier pivots
		t.pivotColumns[n*t.height+i], t.pivotRows[n*t.width+j] = 0, 0
	}
	t.pivotColumns, t.pivotRows = append(t.pivotColumns, column...), append(t.pivotRows, row...)
	if t.pending++; t.pending == mostPending {
		t.settle()
	}
}

// widen adds a column of zeros to a settled tableau, and returns it.
func (t *tableau) widen() []float64 {
	t.cells = append(t.cells, make([]float64, t.height)...)
	t.width++
	return t.stored(t.width - 1)
}

// heighten adds a vector of zeros to each column of a settled tableau.
func (t *tableau) heighten() {
	old := t.height
	t.height += lanes
	t.cells = append(t.cells, make([]float64, t.width*lanes)...)
	for j := t.width - 1; j >= 0; j-- {
		copy(t.stored(j), t.cells[j*old:][:old])
		clear(t.stored(j)[old:])
	}
}
